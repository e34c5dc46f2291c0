package couriereta.replay.files;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an events file into its values: one a line, pretty-printed, or the elements of one array.
 *
 * <p>It follows brackets and does not parse, because a broken value must reach ingest byte for byte and must not take
 * its neighbours with it.
 */
final class ValueSplitter {
    /** Far more than Kafka or Lambda would carry. The rest of a longer value is dropped. */
    static final int MAX_VALUE_BYTES = 16 << 20;

    static final int REGISTRY_PREFIX_BYTES = 5;

    @SuppressWarnings("ArrayRecordComponent")
    record Value(long line, byte[] bytes) {
        boolean isCutOff() {
            return bytes.length == MAX_VALUE_BYTES;
        }
    }

    private final ByteCursor in;
    private boolean inArray;

    ValueSplitter(InputStream stream) throws IOException {
        in = new ByteCursor(stream, MAX_VALUE_BYTES);
        skipSeparators();
        if (!inArray && in.peek(0) == '[' && !firstLineIsOneOfSeveralValues()) {
            in.skip();
            inArray = true;
        }
    }

    /** The next value, or null at the end of the file. */
    @Nullable
    Value next() throws IOException {
        skipSeparators();
        if (in.peek(0) < 0) {
            return null;
        }
        long line = in.line();
        if (in.peek(0) == 0 && opens(in.peek(REGISTRY_PREFIX_BYTES))) {
            for (int i = 0; i < REGISTRY_PREFIX_BYTES; i++) {
                in.keep(); // A schema id may hold the byte of a line break.
            }
        }
        if (inArray) {
            keepValue();
        } else if (opens(in.peek(0))) {
            keepValue();
            keepTrailingJunk();
        } else {
            keepLineAndItsValue();
        }
        return new Value(line, in.takeKept());
    }

    /** Tells a first record that is an array of buffered fixes from an array that is the whole file. */
    private boolean firstLineIsOneOfSeveralValues() throws IOException {
        int end = 0;
        while (!endsLine(in.peek(end))) {
            end++;
        }
        int last = end - 1;
        while (isBlank(in.peek(last))) {
            last--;
        }
        int next = skipWhitespaceFrom(end);
        boolean listsOn = "[{,".indexOf(in.peek(last)) >= 0 || "\",]".indexOf(in.peek(next)) >= 0;
        return in.peek(next) >= 0 && !listsOn;
    }

    private void skipSeparators() throws IOException {
        for (int b = in.peek(0); b >= 0; b = in.peek(0)) {
            if (b == 0xEF && in.peek(1) == 0xBB && in.peek(2) == 0xBF) {
                in.skip(); // A byte order mark: files joined with cat have one each.
                in.skip();
            } else if ((b == '/' || b == '`') && in.peek(1) == b) { // A comment, or the fence of a pasted block.
                while (!endsLine(in.peek(1))) {
                    in.skip();
                }
            } else if (!inArray && b == '[' && endsLine(in.peek(1)) && isBlank(in.peek(skipWhitespaceFrom(1) - 1))) {
                inArray = true; // A pretty-printed array is a list of records, whatever stands above it.
            } else if (inArray && b == ']') {
                inArray = false;
            } else if (!isBlank(b) && !endsLine(b) && !(inArray && b == ',')) {
                return;
            }
            in.skip();
        }
    }

    private void keepValue() throws IOException {
        int indent = in.indent();
        int depth = 0;
        boolean inString = false;
        for (int b = in.peek(0); b >= 0; b = in.peek(0)) {
            if (endsLine(b)) {
                if (inString || depth == 0 || !keepBreakIfValueGoesOn(indent)) {
                    return;
                }
                continue;
            }
            if (!inString && depth == 0 && (b == ',' || b == ']')) {
                return;
            }
            in.keep();
            if (b == '"') {
                inString = !inString;
            } else if (inString) {
                if (b == '\\' && !endsLine(in.peek(0))) {
                    in.keep();
                }
            } else if (opens(b)) {
                depth++;
            } else if ((b == '}' || b == ']') && --depth <= 0) {
                return;
            }
            if (inString) {
                in.keepStringText();
            }
        }
    }

    /** A pretty-printed value goes on further in, or with a key or a closing bracket. A cut-off line does not. */
    private boolean keepBreakIfValueGoesOn(int indent) throws IOException {
        int next = skipWhitespaceFrom(0);
        int lineStart = next;
        while (isBlank(in.peek(lineStart - 1))) {
            lineStart--;
        }
        if (next - lineStart <= indent && "\"}],".indexOf(in.peek(next)) < 0) {
            return false;
        }
        for (int i = 0; i < next; i++) {
            in.keep();
        }
        return true;
    }

    /** After a value, a line may hold a comma or another object. Anything else spoils the whole line. */
    private void keepTrailingJunk() throws IOException {
        int next = 0;
        while (isBlank(in.peek(next)) || in.peek(next) == ',') {
            next++;
        }
        if (endsLine(in.peek(next)) || in.peek(next) == '{') {
            for (int i = 0; i < next; i++) {
                in.skip();
            }
        } else {
            keepRestOfLine();
        }
    }

    /** A console consumer prints a pretty-printed value as it is, after its key and a tab. */
    private void keepLineAndItsValue() throws IOException {
        while (!endsLine(in.peek(0)) && !(in.peek(0) == '\t' && opens(in.peek(1)))) {
            in.keep();
        }
        if (in.peek(0) == '\t') {
            in.keep();
            keepValue();
        }
        keepRestOfLine();
    }

    private void keepRestOfLine() throws IOException {
        while (!endsLine(in.peek(0))) {
            in.keep();
        }
    }

    private int skipWhitespaceFrom(int start) throws IOException {
        int at = start;
        while (in.peek(at) >= 0 && (isBlank(in.peek(at)) || endsLine(in.peek(at)))) {
            at++;
        }
        return at;
    }

    private static boolean opens(int b) {
        return b == '{' || b == '[';
    }

    private static boolean isBlank(int b) {
        return b == ' ' || b == '\t';
    }

    private static boolean endsLine(int b) {
        return b == '\n' || b == '\r' || b < 0;
    }
}
