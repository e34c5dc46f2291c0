package couriereta.replay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.FlatItem;
import couriereta.lambda.dynamo.FlatItem.Attribute;
import couriereta.lambda.dynamo.Table;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes rows of {@code delivery_etas} to a file of JSON lines. */
final class RowLog implements AutoCloseable {

    private static final int BUFFER_BYTES = 1 << 18;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Line(String deliveryId, byte[] json) {}

    private final OutputStream out;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final JsonGenerator json;
    private final List<Line> pending = new ArrayList<>();
    private final Set<String> withEta = new HashSet<>();

    /** Of the attributes of all rows so far, in order, so that no row needs sorting. */
    private List<SerializedString> names = List.of();

    private final Map<String, Integer> places = new HashMap<>();

    RowLog(Path file) throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
        json = Report.JSON.createGenerator(line).setRootValueSeparator(null);
    }

    /** Leaves out the row that ends a stop, which no dispatcher sees. */
    synchronized void add(FlatItem row) {
        @Nullable Attribute[] sorted = sort(row);
        if (find(EtaItem.ENDING, sorted) != null) {
            return;
        }
        String id = requireNonNull(find(Table.ETAS.partitionKey(), sorted)).value();
        if (find("estimated_arrival", sorted) != null) {
            withEta.add(id);
        }
        try {
            pending.add(new Line(id, toJson(sorted)));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** The deliveries that have had an ETA in some row. */
    synchronized Set<String> withEta() {
        return withEta;
    }

    /** One invocation writes its rows in parallel. Sorting them by id makes the file the same on every run. */
    synchronized void flush() {
        pending.sort(Comparator.comparing(Line::deliveryId));
        try {
            for (Line row : pending) {
                out.write(row.json());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending.clear();
    }

    /** Each at the place of its name. */
    private @Nullable Attribute[] sort(FlatItem row) {
        @Nullable Attribute[] sorted = new Attribute[names.size()];
        for (Attribute attribute : row.attributes()) {
            Integer place = places.get(attribute.name());
            if (place == null) {
                learn(attribute.name());
                return sort(row);
            }
            sorted[place] = attribute;
        }
        return sorted;
    }

    private void learn(String name) {
        places.put(name, 0);
        names = places.keySet().stream().sorted().map(SerializedString::new).toList();
        for (int place = 0; place < names.size(); place++) {
            places.put(names.get(place).getValue(), place);
        }
    }

    private @Nullable Attribute find(String name, @Nullable Attribute[] sorted) {
        Integer place = places.get(name);
        return place == null ? null : sorted[place];
    }

    private byte[] toJson(@Nullable Attribute[] sorted) throws IOException {
        line.reset();
        json.writeStartObject();
        for (int place = 0; place < sorted.length; place++) {
            Attribute attribute = sorted[place];
            if (attribute == null) {
                continue;
            }
            json.writeFieldName(names.get(place));
            if (attribute.type() == FlatItem.Type.TEXT) {
                json.writeString(attribute.value());
            } else {
                json.writeRawValue(attribute.plainValue());
            }
        }
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
        return line.toByteArray();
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
