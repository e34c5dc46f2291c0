package couriereta.reports;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.text.Ids;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@link FinishedStops} one to a line, in the order of their closing. Each is printed as it is read, so any number fits. */
final class Ledger {
    private static final String ALL = "FROM finished ORDER BY closed_at, delivery_id, event_id";
    private static final List<LedgerColumn> COLUMNS = List.of(LedgerColumn.values());

    private final Timeline timeline;
    private final OnTimeReport report;
    private final Writer out;

    Ledger(Timeline timeline, OnTimeReport report, Writer out) {
        this.timeline = timeline;
        this.report = report;
        this.out = new BufferedWriter(out);
    }

    /** A file is passed on without its command, so each line names the grace by which it was judged. */
    void printCsv() throws IOException {
        try (SequenceWriter csv = Csv.to(out)) {
            csv.write(Stream.concat(COLUMNS.stream().map(LedgerColumn::label), Stream.of("grace_minutes"))
                    .toList());
            timeline.forEach(
                    ALL,
                    FinishedEvent::read,
                    stop -> csv.write(Stream.concat(
                                    COLUMNS.stream().map(column -> Csv.cell(column.of(stop))),
                                    Stream.of(Csv.cell(report.terms().graceMinutes())))
                            .toList()));
        }
        out.flush();
    }

    /** The report's own JSON, with the stops in place of its groups. */
    void printJson() throws IOException {
        ObjectNode head = ReportPrinter.JSON.valueToTree(report);
        try (JsonGenerator json =
                ReportPrinter.JSON.writerWithDefaultPrettyPrinter().createGenerator(out)) {
            json.writeStartObject();
            for (Map.Entry<String, ?> field :
                    head.remove(List.of("by", "lines")).properties()) {
                json.writePOJOField(field.getKey(), field.getValue());
            }
            json.writeArrayFieldStart("ledger");
            timeline.forEach(ALL, FinishedEvent::read, stop -> {
                json.writeStartObject();
                for (LedgerColumn column : COLUMNS) {
                    json.writePOJOField(column.label(), column.of(stop));
                }
                json.writeEndObject();
            });
            json.writeEndArray();
            json.writeEndObject();
        }
        out.append('\n').flush();
    }

    /** The stops are read twice: first for the widths of the columns. */
    void printTable() throws IOException {
        for (String line : report.heading()) {
            out.append(Ids.printable(line)).append('\n');
        }
        if (!report.lines().isEmpty()) {
            List<String> header = COLUMNS.stream().map(LedgerColumn::label).toList();
            TextColumns columns = new TextColumns(header, at -> COLUMNS.get(at).isNumber());
            timeline.forEach("FROM finished", FinishedEvent::read, stop -> columns.fit(cellsOf(stop)));
            out.append('\n').append(columns.line(header)).append('\n');
            timeline.forEach(
                    ALL,
                    FinishedEvent::read,
                    stop -> out.append(Ids.printable(columns.line(cellsOf(stop))))
                            .append('\n'));
        }
        out.flush();
    }

    private static List<String> cellsOf(FinishedEvent stop) {
        return COLUMNS.stream().map(column -> column.textOf(stop)).toList();
    }
}
