package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.text.Ids;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds an id as a whole word in bytes that no parser takes, since they may be in any format and cut off anywhere. */
final class IdSearch {
    /** JSON's and a URL's. */
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\[\"\\\\/bfnrt]|(?:%\\p{XDigit}{2})++");

    /** As it is, and out of a string, in a message in a string, in a quarantine line that was cut short. */
    private static final int LAYERS = 4;

    /** An escape after the id may be its next letter, which the next layer shows. */
    private static final String WORD_ENDS = "(?![\\w-]|\\uFFFD[\\w-]|\\.\\w|\\\\+u|%\\p{XDigit})";

    private final String id;
    private final Pattern word;

    IdSearch(String id) {
        this.id = id;
        String spellings = Stream.concat(Stream.of(id), Ids.otherSpellings(id).stream())
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?:", ")"));
        // A bare number may be anybody's speed or battery.
        String before = id.matches("[\\d.]+") ? "(?:\"|(?i:id|driver|courier)\"?\\s*[:=]\\s*)" : "(?<![\\w.-])";
        word = Pattern.compile(before + spellings + WORD_ENDS, Pattern.UNICODE_CHARACTER_CLASS);
    }

    /** A value may have been rejected just because it is Latin-1. */
    boolean isIn(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return isIn(text) || (text.indexOf('\uFFFD') >= 0 && isIn(new String(bytes, ISO_8859_1)));
    }

    private boolean isIn(String text) {
        return Stream.iterate(text, layer -> ESCAPE.matcher(layer).replaceAll(IdSearch::unescape))
                .limit(LAYERS)
                .anyMatch(layer -> Ids.same(id, layer) || word.matcher(layer).find());
    }

    private static String unescape(MatchResult found) {
        String escape = found.group();
        if (escape.startsWith("%")) {
            return Matcher.quoteReplacement(URLDecoder.decode(escape, UTF_8));
        }
        return Matcher.quoteReplacement(
                switch (escape.charAt(1)) {
                    case 'u' -> Character.toString(HexFormat.fromHexDigits(escape.substring(2)));
                    case '"', '\\', '/' -> escape.substring(1);
                    default -> " ";
                });
    }
}
