package couriereta.settings;

/** An argument, a file or a missing prerequisite that the user can mend. The message names the cause; exit code 2. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
