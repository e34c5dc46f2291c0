package couriereta.infra;

/** A context value that the user has to mend. The message says which, and how. */
final class InvalidContextException extends IllegalArgumentException {
    InvalidContextException(String message) {
        super(message);
    }
}
