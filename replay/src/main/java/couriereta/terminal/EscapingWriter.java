package couriereta.terminal;

import couriereta.text.Ids;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * Keeps users' text from steering the terminal. Whatever is not {@link Ids#printable}, but for a line feed and a tab, is
 * written as JSON would escape it, so printed JSON keeps its meaning and two names in a CSV stay apart.
 */
final class EscapingWriter extends Writer {
    private final Writer terminal;

    private EscapingWriter(Writer terminal) {
        this.terminal = terminal;
    }

    static PrintWriter around(Writer terminal) {
        return new PrintWriter(new EscapingWriter(terminal), /* autoFlush= */ true);
    }

    @Override
    public void write(char[] text, int from, int length) throws IOException {
        StringBuilder escaped = new StringBuilder(length);
        for (int at = from; at < from + length; at++) {
            // A ledger has hundreds of megabytes, nearly all of them plain ASCII.
            if (text[at] >= ' ' && text[at] <= '~') {
                escaped.append(text[at]);
                continue;
            }
            String character = String.valueOf(text[at]);
            boolean safe = text[at] == '\n'
                    || text[at] == '\t'
                    || Ids.printable(character).equals(character);
            escaped.append(safe ? character : "\\u%04x".formatted((int) text[at]));
        }
        terminal.write(escaped.toString());
    }

    @Override
    public void flush() throws IOException {
        terminal.flush();
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
