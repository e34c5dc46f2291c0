package couriereta.lambda.mapping;

import com.fasterxml.jackson.core.JsonPointer;
import org.jspecify.annotations.Nullable;

/**
 * One place where a value may be.
 *
 * @param path a JSON Pointer, or a header's name; empty for the key and the record's time
 * @param factor takes a number from there to km/h or to percent
 */
public record Source(Kind kind, String path, double factor) {
    static final String CHOICES = "a JSON Pointer such as /coords/lat, $root/..., $key, $header.NAME or $timestamp";

    private static final String ROOT = "$root";
    private static final String HEADER = "$header.";

    public enum Kind {
        /** In the fix: an element of {@code each}, or else the message. */
        FIX,
        MESSAGE,
        KEY,
        HEADER,
        RECORD_TIME
    }

    /** Null for anything but the {@link #CHOICES}. */
    static @Nullable Source parse(String text, double factor) {
        if (text.startsWith("/")) {
            return new Source(Kind.FIX, text, factor);
        }
        if (text.startsWith(ROOT + "/")) {
            return new Source(Kind.MESSAGE, text.substring(ROOT.length()), factor);
        }
        if (text.startsWith(HEADER) && text.length() > HEADER.length()) {
            return new Source(Kind.HEADER, text.substring(HEADER.length()), factor);
        }
        return switch (text) {
            case "$key" -> new Source(Kind.KEY, "", factor);
            case "$timestamp" -> new Source(Kind.RECORD_TIME, "", factor);
            default -> null;
        };
    }

    public boolean isInPayload() {
        return kind == Kind.FIX || kind == Kind.MESSAGE;
    }

    /** For a rejection's detail: as a mapping writes it, but a top-level field by its name alone. */
    public String name() {
        return switch (kind) {
            case FIX -> path.lastIndexOf('/') == 0 ? JsonPointer.compile(path).getMatchingProperty() : path;
            case MESSAGE -> ROOT + path;
            case KEY -> "$key";
            case HEADER -> HEADER + path;
            case RECORD_TIME -> "$timestamp";
        };
    }
}
