package couriereta.check;

import couriereta.text.Ids;
import java.util.Locale;

/**
 * Something in the sample that a person should know or mend.
 *
 * @param kind for programs; the message is for people
 * @param fatal whether the fleet would not work until it is mended
 */
public record Finding(String kind, boolean fatal, String message) {

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
    static Finding of(String kind, boolean fatal, String format, Object... values) {
        // Ids and details are the payloads' own text, and go to a terminal.
        return new Finding(kind, fatal, Ids.printable(String.format(Locale.ROOT, format, values)));
    }
}
