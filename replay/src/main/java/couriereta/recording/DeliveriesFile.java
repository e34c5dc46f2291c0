package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.exc.StreamReadException;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the deliveries CSV, as a database or a spreadsheet exports it. */
public final class DeliveriesFile {
    static final int MOST_TITLE_LINES = 50;

    private record Row(long line, DeliverySpan span) {}

    private final InputFile file;
    private final List<DeliverySpan> spans = new ArrayList<>();
    private final Map<String, List<Row>> byId = new HashMap<>();
    private final UnknownValues unknownValues = new UnknownValues();
    private final UntimedClosings untimed = new UntimedClosings();

    private DeliveriesFile(InputFile file) {
        this.file = file;
    }

    /** By the settings' mapping and time zone. */
    public static List<DeliverySpan> read(Path path, Settings settings, PrintWriter err) {
        return read(path, MappingFile.load(settings.mapping()).deliveries(), settings.statedZone(), err);
    }

    /**
     * In the file's order.
     *
     * @param zone of times without an offset, in rows without a {@code time_zone}; with null, those are refused
     * @param err gets a line for each column that has unknown values, and for closed rows that have no time
     */
    public static List<DeliverySpan> read(Path path, DeliveryMapping mapping, @Nullable ZoneId zone, PrintWriter err) {
        InputFile file = new InputFile(path);
        String first = "";
        try (BufferedReader text = new BufferedReader(new InputStreamReader(
                BOMInputStream.builder().setInputStream(file.open()).get(), UTF_8))) {
            for (int line = 1; line <= MOST_TITLE_LINES; line++) {
                String candidate = text.readLine();
                if (candidate == null) {
                    break;
                }
                first = first.isBlank() ? candidate : first;
                DeliveryColumns columns = DeliveryColumns.ofHeader(candidate, mapping, file, line);
                if (columns != null) {
                    DeliveriesFile reader = new DeliveriesFile(file);
                    reader.readRows(text, line, columns, zone);
                    Stream.of(columns.warnings(), reader.unknownValues.warnings(), reader.untimed.warnings())
                            .flatMap(List::stream)
                            .forEach(warning -> err.println("courier-eta: " + path + ": " + warning));
                    err.flush();
                    return reader.spans;
                }
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        throw file.problem("found no CSV header with the columns "
                + DeliveryMapping.REQUIRED.stream().map(mapping::describe).collect(joining(", "))
                + "; the file starts with \"" + DeliveryColumns.shown(first) + "\". " + DeliveryColumns.OWN_NAMES
                + ". From psql, export it with:"
                + " \\copy (SELECT * FROM active_deliveries) TO 'deliveries.csv' CSV HEADER");
    }

    private void readRows(BufferedReader text, long headerLine, DeliveryColumns columns, @Nullable ZoneId zone)
            throws IOException {
        long line = headerLine + 1;
        try (CsvRows csv = new CsvRows(text, columns.separator())) {
            for (List<String> cells = csv.next(); cells != null; cells = csv.next()) {
                DeliveryRow row = new DeliveryRow(file, line, columns, cells, zone);
                if (row.holdsData()) {
                    DeliverySpan span =
                            untimed.settle(line, row.toSpan(unknown -> unknownValues.add(row.line(), unknown)));
                    if (span != null) {
                        add(new Row(line, span));
                    }
                }
                line += String.join(",", cells).split("\\r\\n|[\\r\\n]", -1).length;
            }
        } catch (StreamReadException e) {
            throw file.problem(line, "a quote is misplaced or not closed");
        }
    }

    private void add(Row row) {
        String id = row.span().delivery().id();
        List<Row> earlier = byId.computeIfAbsent(id, key -> new ArrayList<>(1));
        for (Row other : earlier) {
            if (other.span().equals(row.span())) {
                return;
            }
            if (other.span().overlaps(row.span())) {
                throw file.problem(
                        row.line(),
                        id + " is also on line " + other.line()
                                + "; rows of one delivery need created_at and delivered_at that do not overlap");
            }
        }
        earlier.add(row);
        spans.add(row.span());
    }
}
