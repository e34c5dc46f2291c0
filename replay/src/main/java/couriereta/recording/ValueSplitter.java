package couriereta.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.recording.LenientJson.Prefix;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an events file into its values, byte for byte. Jackson says where a value ends. What it cannot parse is read by
 * lines, so that a damaged value reaches ingest as it is and does not take its neighbours with it.
 */
final class ValueSplitter {
    /** Far more than Kafka or Lambda would carry. The rest of a longer line is dropped. */
    static final int MAX_VALUE_BYTES = 16 << 20;

    static final int REGISTRY_PREFIX_BYTES = 5;

    private static final Pattern NEXT_RECORD = Pattern.compile("[^\\r\\n]*?}[ ,]*+\\{");

    /** {@code parsed} is the JSON, if finding the value's end has already given it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Value(long line, byte[] bytes, @Nullable JsonNode parsed) {
        /** A missing node for what is not JSON. */
        JsonNode json() {
            return parsed == null ? LenientJson.read(bytes) : parsed;
        }

        boolean isCutOff() {
            return bytes.length == MAX_VALUE_BYTES;
        }
    }

    private final InputFile file;
    private final ReadAhead in;
    private boolean inArray;
    private boolean startsLine = true;
    private int indent;

    ValueSplitter(InputFile file, InputStream stream) throws IOException {
        this.file = file;
        in = new ReadAhead(stream, MAX_VALUE_BYTES);
        skipSeparators();
        if (!inArray && in.peek(0) == '[' && !isOneOfSeveralLines()) {
            in.take(1);
            inArray = true;
            startsLine = false;
        }
    }

    /** The next value, or null at the end of the file. */
    @Nullable
    Value next() throws IOException {
        skipSeparators();
        if (in.peek(0) < 0) {
            return null;
        }
        // A schema id may hold the byte of a line break.
        int from = in.peek(0) == 0 && is(REGISTRY_PREFIX_BYTES, "{[") ? REGISTRY_PREFIX_BYTES : 0;
        Prefix json = inArray || is(from, "{[") ? LenientJson.readPrefix(in.text(from)) : null;
        Value value =
                json != null && (inArray || endsRecord(from + json.length())) ? takeJson(from, json) : takeLines(from);
        startsLine = false;
        return value;
    }

    /** The parser was given a character for each byte, so its tree is right only for ASCII. */
    private Value takeJson(int from, Prefix json) throws IOException {
        long line = in.line();
        byte[] bytes = in.take(from + json.length());
        int bits = 0;
        for (byte b : bytes) {
            bits |= b;
        }
        return new Value(line, bytes, bits < 0 ? null : json.tree());
    }

    private Value takeLines(int from) throws IOException {
        int end = in.lineEnd(from);
        if (is(lastBefore(end), "{[,")) {
            end = endOfPrettyPrinted(end);
        }
        Value value = new Value(in.line(), in.take(end), null);
        if (!startsLine
                && (value.isCutOff()
                        || NEXT_RECORD
                                .matcher(new String(value.bytes(), ISO_8859_1))
                                .lookingAt())) {
            throw file.problem(
                    value.line(),
                    "one of this line's records is not JSON, so those after it cannot be told apart; `jq empty` shows where");
        }
        for (int rest = value.isCutOff() ? in.lineEnd(0) : 0; rest > 0; rest = in.lineEnd(0)) {
            in.take(rest);
        }
        return value;
    }

    /** A console consumer prints a value after its key and a tab. A damaged value goes on while its lines are indented. */
    private int endOfPrettyPrinted(int firstLineEnd) throws IOException {
        int at = 1;
        while (at < firstLineEnd && !(is(at - 1, "\t") && is(at, "{["))) {
            at++;
        }
        Prefix json = at < firstLineEnd ? LenientJson.readPrefix(in.text(at)) : null;
        if (json != null) {
            return in.lineEnd(at + json.length());
        }
        for (int end = firstLineEnd; ; ) {
            int next = skip(end, " \t\r\n");
            if (in.peek(next) < 0 || next - lastBefore(next) - 1 <= indent) {
                return end > firstLineEnd && is(next, "}]") ? next + 1 : end;
            }
            end = in.lineEnd(next);
        }
    }

    /** After a value, a line may hold a comma or another object. Anything else spoils the whole line. */
    private boolean endsRecord(int end) throws IOException {
        int next = skip(end, " \t,");
        return in.peek(next) < 0 || is(next, "\r\n{");
    }

    /** Tells a first record that is an array of buffered fixes from an array that is the whole file. */
    private boolean isOneOfSeveralLines() throws IOException {
        int end = in.lineEnd(0);
        int next = skip(end, " \t\r\n");
        return in.peek(next) >= 0 && !is(lastBefore(end), "{[,") && !is(next, "\",]");
    }

    private void skipSeparators() throws IOException {
        while (true) {
            int length = 1;
            if (is(0, "\r\n")) {
                startsLine = true;
                indent = 0;
            } else if (is(0, " \t")) {
                length = skip(0, " \t");
                indent += startsLine ? length : 0;
            } else if (in.peek(0) == 0xEF && in.peek(1) == 0xBB && in.peek(2) == 0xBF) {
                length = 3; // A byte order mark: files joined with cat have one each.
            } else if (is(0, "/`") && in.peek(1) == in.peek(0)) {
                length = in.lineEnd(0); // A comment, or the fence of a pasted block.
            } else if (inArray ? is(0, "]") : opensPrettyArray()) {
                inArray = !inArray;
            } else if (!is(0, ",") || (startsLine && !inArray)) {
                return;
            }
            in.take(length);
        }
    }

    /** A pretty-printed array is a list of records, whatever stands above it. */
    private boolean opensPrettyArray() throws IOException {
        return is(0, "[") && is(1, "\r\n") && is(skip(1, "\r\n"), " \t");
    }

    private boolean is(int offset, String anyOf) throws IOException {
        return offset >= 0 && anyOf.indexOf(in.peek(offset)) >= 0;
    }

    /** The first offset from this one on that holds none of these. */
    private int skip(int offset, String anyOf) throws IOException {
        int at = offset;
        while (is(at, anyOf)) {
            at++;
        }
        return at;
    }

    /** The last offset before this one that holds no blank. */
    private int lastBefore(int offset) throws IOException {
        int at = offset - 1;
        while (is(at, " \t")) {
            at--;
        }
        return at;
    }
}
