package couriereta.replay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Writes rows of {@code delivery_etas} to a file of JSON lines. */
final class RowLog implements AutoCloseable {

    private static final int BUFFER_BYTES = 1 << 18;

    private final JsonGenerator out;
    private final List<Map<String, AttributeValue>> pending = new ArrayList<>();

    private final Set<String> withEta = new HashSet<>();

    /** Of the attributes of all rows so far, in order, so that no row needs sorting. */
    private List<SerializedString> names = List.of();

    RowLog(Path file) throws IOException {
        out = Report.JSON
                .createGenerator(new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES))
                .setRootValueSeparator(null);
    }

    /** Leaves out the row that ends a stop, which no dispatcher sees. */
    synchronized void add(Map<String, AttributeValue> item) {
        if (EtaItem.hasEnding(item)) {
            return;
        }
        pending.add(item);
        if (item.containsKey("estimated_arrival")) {
            withEta.add(idOf(item));
        }
    }

    /** The deliveries that have had an ETA in some row. */
    synchronized Set<String> withEta() {
        return withEta;
    }

    private static String idOf(Map<String, AttributeValue> row) {
        return requireNonNull(row.get(Table.ETAS.partitionKey())).s();
    }

    /** One invocation writes its rows in parallel. Sorting them by id makes the file the same on every run. */
    synchronized void flush() {
        pending.sort(Comparator.comparing(RowLog::idOf));
        try {
            for (Map<String, AttributeValue> row : pending) {
                write(row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending.clear();
    }

    /** As {@link EtaItem#plain} has it. */
    private void write(Map<String, AttributeValue> row) throws IOException {
        List<SerializedString> present = new ArrayList<>(row.size());
        for (SerializedString name : names) {
            if (row.containsKey(name.getValue())) {
                present.add(name);
            }
        }
        if (present.size() < row.size()) {
            learnNamesOf(row);
            write(row);
            return;
        }
        out.writeStartObject();
        for (SerializedString name : present) {
            AttributeValue value = requireNonNull(row.get(name.getValue()));
            if (value.b() != null) {
                continue;
            }
            out.writeFieldName(name);
            switch (value.type()) {
                case S -> out.writeString(value.s());
                case N -> out.writeNumber(withoutNeedlessZeros(value.n()));
                default -> out.writeBoolean(value.bool());
            }
        }
        out.writeEndObject();
        out.writeRaw('\n');
    }

    private void learnNamesOf(Map<String, AttributeValue> row) {
        Set<String> all = new TreeSet<>(row.keySet());
        names.forEach(name -> all.add(name.getValue()));
        names = all.stream().map(SerializedString::new).toList();
    }

    private static String withoutNeedlessZeros(String number) {
        return number.indexOf('.') < 0
                ? number
                : new BigDecimal(number).stripTrailingZeros().toPlainString();
    }

    /** Leaves the file whole. */
    void finish() throws IOException {
        flush();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }
}
