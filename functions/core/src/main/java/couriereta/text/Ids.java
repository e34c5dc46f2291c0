package couriereta.text;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may be an id. The limits keep every id a valid DynamoDB key, so that none can fail a batch. */
public final class Ids {
    public static final int MAX_LENGTH = 256;

    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final Pattern WHOLE_FLOAT = Pattern.compile("-?(0|[1-9]\\d*+)\\.0++");

    private static final Pattern CONTROLS =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");

    private Ids() {}

    /** A 64-bit hash that stands for an id in stored states, and bounds their size whatever the id. */
    public static long key(String id) {
        long key = FNV_BASIS;
        for (int at = 0; at < id.length(); at++) {
            key = (key ^ id.charAt(at)) * FNV_PRIME;
        }
        return key;
    }

    /**
     * The spelling by which ids are matched. A UUID is in lower case, though iOS writes it in capitals, and a whole number
     * {@link #withoutZeroFraction}.
     */
    public static String fold(String id) {
        return isUuid(id) ? id.toLowerCase(Locale.ROOT) : withoutZeroFraction(id);
    }

    public static boolean same(@Nullable String one, @Nullable String other) {
        return one == null
                ? other == null
                : other != null && (one.equals(other) || fold(one).equals(fold(other)));
    }

    /** The other ways in which systems write this id. */
    public static List<String> otherSpellings(String id) {
        return Stream.of(fold(id), isUuid(id) ? id.toUpperCase(Locale.ROOT) : id)
                .filter(other -> !other.equals(id))
                .toList();
    }

    /** With or without its dashes. Every fix passes here several times, so it is no regular expression. */
    private static boolean isUuid(String id) {
        boolean dashed = id.length() == 36;
        if (!dashed && id.length() != 32) {
            return false;
        }
        for (int at = 0; at < id.length(); at++) {
            boolean dash = dashed && (at == 8 || at == 13 || at == 18 || at == 23);
            if (dash ? id.charAt(at) != '-' : !HexFormat.isHexDigit(id.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** Without the spaces around it; null if blank. */
    public static @Nullable String clean(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    /**
     * {@code 17} for {@code 17.0} or {@code 17.00}: pandas makes floats of a column of whole numbers that has a gap. What
     * no float prints, such as {@code 007.0} or {@code v1.0}, and a fraction such as {@code 1.10}, stay as they are.
     */
    public static String withoutZeroFraction(String id) {
        return id.indexOf('.') > 0 && WHOLE_FLOAT.matcher(id).matches() ? id.substring(0, id.indexOf('.')) : id;
    }

    /** Whether this {@linkplain #clean clean} text may be an id, and so a key. */
    public static boolean isId(String text) {
        return !text.isEmpty() && !isTooLong(text) && isPrintable(text);
    }

    public static boolean isTooLong(String id) {
        return id.length() > MAX_LENGTH && id.codePointCount(0, id.length()) > MAX_LENGTH;
    }

    /** Free of control characters and of halves of a surrogate pair, which UTF-8 cannot hold. */
    public static boolean isPrintable(String id) {
        for (int at = 0; at < id.length(); ) {
            int character = id.codePointAt(at);
            if (Character.isISOControl(character)
                    || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
                return false;
            }
            at += Character.charCount(character);
        }
        return true;
    }

    /** On one line, and with nothing that a terminal would obey or that turns the text around. */
    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }
}
