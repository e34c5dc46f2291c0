package couriereta.lambda.legacy;

import couriereta.advance.Faults;
import couriereta.fix.Envelope;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.ingest.Ingest;
import couriereta.ingest.IngestReport;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.Cbor;
import couriereta.lambda.dynamo.FoundItems;
import couriereta.lambda.dynamo.Item;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.dynamo.TableCalls;
import couriereta.lambda.dynamo.Versions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The records that release 0.2.0 had taken from Kafka and not yet applied when it was replaced: format 5, an item for each
 * partition. They go through ingest, in their place among the partition's other records, before their item is emptied.
 */
public record HeldFixes(TableCalls tracks, FixDecoder decoder, Ingest ingest) {
    private static final String LIST = " held";
    private static final String PARTITION = " held#";
    private static final String RECORDS = "records";

    /** A partition that has had a batch this lately is left to its next. */
    private static final Duration LIVE_FOR = Duration.ofSeconds(30);

    public IngestReport applyWith(List<Reading> batch) {
        Map<Integer, List<Reading>> byPartition = batch.stream()
                .collect(Collectors.groupingBy(
                        reading -> reading.receipt().position().partition()));
        return apply(itemsOf(byPartition.keySet().stream().map(String::valueOf)), batch, byPartition);
    }

    /** Applies what waits in silent partitions, where no batch will. */
    public void applySilent(Instant now, Consumer<IngestReport> onApplied) {
        for (Item item :
                itemsOf(tracks.query(Table.TRACKS.partitionKey(), LIST).stream().map(each -> each.text("entry")))) {
            if (item.epochMillis("written_at").plus(LIVE_FOR).isBefore(now)) {
                onApplied.accept(apply(List.of(item), List.of(), Map.of()));
            }
        }
    }

    private List<Item> itemsOf(Stream<String> partitions) {
        return tracks
                .get(partitions
                        .map(partition -> Table.trackKey(PARTITION + partition, "held"))
                        .toList())
                .stream()
                .filter(item -> item.has(RECORDS))
                .toList();
    }

    private IngestReport apply(List<Item> items, List<Reading> batch, Map<Integer, List<Reading>> byPartition) {
        FoundItems<List<Reading>> held = new FoundItems<>();
        for (Item item : items) {
            String partition = item.text(Table.TRACKS.partitionKey()).substring(PARTITION.length());
            held.add(partition, () -> decode(Integer.parseInt(partition), item.bytes(RECORDS)));
        }
        List<Reading> readings = new ArrayList<>();
        List<Reading> later = new ArrayList<>();
        held.toFound().items().forEach((partition, own) -> {
            List<Reading> brought = byPartition.getOrDefault(Integer.valueOf(partition), List.of());
            // A batch that comes again brings some of them itself, and may end sooner than it did.
            Set<List<?>> again = brought.stream().map(HeldFixes::identityOf).collect(Collectors.toSet());
            own.stream()
                    .filter(reading -> !again.contains(identityOf(reading)))
                    .forEach(reading -> (brought.isEmpty()
                                            || isBefore(
                                                    reading.receipt(),
                                                    brought.get(0).receipt())
                                    ? readings
                                    : later)
                            .add(reading));
        });
        readings.addAll(batch);
        readings.addAll(later);
        IngestReport report = ingest.run(readings);
        // On condition, since an invocation of the old release may still be adding to the item.
        tracks.putEach(
                items,
                item -> Versions.write(
                        Versions.of(item) + 1, Table.trackKey(item.text(Table.TRACKS.partitionKey()), "held")));
        return report.plus(new Faults(held.toFound().unreadable().size(), List.of()));
    }

    private static List<?> identityOf(Reading reading) {
        return List.of(reading.receipt().position(), reading.receipt().recordTime());
    }

    /** A topic that was made anew has lower offsets than the old one, but later times. */
    private static boolean isBefore(Receipt one, Receipt other) {
        return other.position().isAfter(one.position()) || other.recordTime().isAfter(one.recordTime());
    }

    private List<Reading> decode(int partition, byte[] gzipped) {
        Cbor.Reader in = Cbor.Reader.ofGzip(gzipped).expectFormat(1);
        List<Reading> readings = new ArrayList<>();
        long offset = 0;
        long millis = 0;
        for (long left = in.whole(); left > 0; left--) {
            offset += in.whole();
            millis += in.whole();
            Instant receivedAt = Instant.ofEpochMilli(millis + in.whole());
            int index = (int) in.whole();
            String topic = in.text();
            ByteBuffer key = in.optional(() -> ByteBuffer.wrap(in.bytes()));
            Map<String, ByteBuffer> headers = in.map(() -> ByteBuffer.wrap(in.bytes()));
            Receipt record = new Receipt(
                    topic,
                    new RecordPosition(partition, offset, 0),
                    Instant.ofEpochMilli(millis),
                    receivedAt,
                    ByteBuffer.wrap(in.bytes()),
                    new Envelope(key, headers));
            // An array's element was stored alone, and gets its place back.
            for (Reading reading : decoder.decode(record)) {
                Receipt alone = reading.receipt();
                readings.add(
                        reading.with(alone.part(index + alone.position().index(), alone.payload(), alone.envelope())));
            }
        }
        readings.sort(Comparator.comparing(reading -> reading.receipt().position(), RecordPosition.TOPIC_ORDER));
        return readings;
    }
}
