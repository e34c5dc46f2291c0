package couriereta.lambda.decode;

import static java.util.Objects.requireNonNull;

import couriereta.fix.Reason;

/** Ends the reading of a value or a fix. It never leaves the decoder, and is too common to carry a stack trace. */
final class Unusable extends Exception {
    private static final int LONGEST_QUOTE = 120;

    private final Reason reason;

    Unusable(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    Reason reason() {
        return reason;
    }

    String detail() {
        return requireNonNull(getMessage());
    }

    static String shorten(String text) {
        if (text.length() <= LONGEST_QUOTE) {
            return text;
        }
        return text.substring(0, LONGEST_QUOTE - (Character.isHighSurrogate(text.charAt(LONGEST_QUOTE - 1)) ? 1 : 0))
                + "...";
    }
}
