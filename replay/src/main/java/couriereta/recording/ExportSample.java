package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamReadException;
import couriereta.text.Numbers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.BOMInputStream;

/** The headings and first rows of a CSV whose columns are not known yet. */
public record ExportSample(List<String> headings, List<List<String>> rows) {
    private static final int MOST_ROWS = 5_000;

    /** An id, two coordinates and a promise. */
    private static final int FEWEST_HEADINGS = 4;

    /** Empty if no line at the start of the file could be a header. */
    public static Optional<ExportSample> read(Path path) {
        InputFile file = new InputFile(path);
        try (BufferedReader text = new BufferedReader(new InputStreamReader(
                BOMInputStream.builder().setInputStream(file.open()).get(), UTF_8))) {
            for (int line = 1; line <= DeliveriesFile.MOST_TITLE_LINES; line++) {
                String candidate = text.readLine();
                if (candidate == null) {
                    break;
                }
                List<String> best = List.of();
                char separator = ',';
                for (char each : DeliveryColumns.SEPARATORS) {
                    List<String> headings = DeliveryColumns.headings(candidate, each);
                    if (headings.size() > best.size()) {
                        best = headings;
                        separator = each;
                    }
                }
                if (isHeader(best)) {
                    return Optional.of(
                            new ExportSample(best.stream().map(String::strip).toList(), rows(text, separator)));
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static boolean isHeader(List<String> cells) {
        return cells.stream()
                                .filter(cell -> cell.codePoints().anyMatch(Character::isLetter))
                                .count()
                        >= FEWEST_HEADINGS
                && cells.stream()
                        .noneMatch(cell -> cell.indexOf(0) >= 0 || cell.startsWith("{") || Numbers.parse(cell) != null);
    }

    private static List<List<String>> rows(BufferedReader text, char separator) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (CsvRows csv = new CsvRows(text, separator)) {
            for (List<String> cells = csv.next(); cells != null && rows.size() < MOST_ROWS; cells = csv.next()) {
                rows.add(cells);
            }
        } catch (StreamReadException misplacedQuote) {
            // The rows before it will do. Reading the whole file names its line.
        }
        return rows;
    }

    /** Those of a column's cells that hold something. */
    public List<String> valuesOf(String heading) {
        int at = headings.indexOf(heading);
        return rows.stream()
                .filter(cells -> cells.size() > Math.max(at, 1))
                .map(cells -> cells.get(at).strip())
                .filter(cell -> !DeliveryRow.NO_VALUE.contains(cell) && !cell.equals(heading))
                .toList();
    }
}
