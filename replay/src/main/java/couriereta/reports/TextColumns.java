package couriereta.reports;

import java.util.List;
import java.util.function.IntPredicate;

/** Lines up a table's cells for the terminal. Every row is fitted before the first is printed. */
final class TextColumns {
    /** A longer cell is printed whole, and shifts only its own line. */
    private static final int WIDEST = 48;

    private final int[] widths;
    private final IntPredicate alignsRight;

    TextColumns(List<String> header, IntPredicate alignsRight) {
        widths = header.stream().mapToInt(String::length).toArray();
        this.alignsRight = alignsRight;
    }

    void fit(List<String> cells) {
        for (int at = 0; at < widths.length; at++) {
            widths[at] = Math.min(WIDEST, Math.max(widths[at], cells.get(at).length()));
        }
    }

    String line(List<String> cells) {
        StringBuilder line = new StringBuilder();
        for (int at = 0; at < widths.length; at++) {
            String cell = cells.get(at);
            String padding = " ".repeat(Math.max(0, widths[at] - cell.length()));
            line.append(at == 0 ? "" : "  ").append(alignsRight.test(at) ? padding + cell : cell + padding);
        }
        return line.toString();
    }
}
