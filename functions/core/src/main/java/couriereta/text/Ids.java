package couriereta.text;

import org.jspecify.annotations.Nullable;

/** What may be an id. The limits keep every id a valid DynamoDB key, so that none can fail a batch. */
public final class Ids {
    public static final int MAX_LENGTH = 256;

    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private Ids() {}

    /** A 64-bit hash that stands for an id in stored states, and bounds their size whatever the id. */
    public static long key(String id) {
        long key = FNV_BASIS;
        for (int at = 0; at < id.length(); at++) {
            key = (key ^ id.charAt(at)) * FNV_PRIME;
        }
        return key;
    }

    /** Without the spaces around it; null if blank. */
    public static @Nullable String clean(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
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
}
