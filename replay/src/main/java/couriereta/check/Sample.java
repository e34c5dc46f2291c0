package couriereta.check;

import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.recording.EventsFile;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The start of an events file, decoded but not yet filtered.
 *
 * @param byCourier the fixes that could be decoded, in order of event time, by {@link Ids#fold}ed id
 * @param readings how many fixes there are, good or bad
 * @param whole whether it is all of the file
 */
record Sample(
        List<TopicRecord> records,
        Map<String, List<Fix>> byCourier,
        long readings,
        boolean hasReceiptTimes,
        boolean whole) {

    /** Bounds the heap where records are large. */
    private static final long MOST_BYTES = 100 << 20;

    /** Ends with the record that brings the fixes to {@code most}. */
    static Sample of(EventsFile events, FixDecoder decoder, int most) {
        List<TopicRecord> records = new ArrayList<>();
        Map<String, List<Fix>> byCourier = new TreeMap<>();
        long readings = 0;
        long bytes = 0;
        Iterator<TopicRecord> rest = events.iterator();
        while (rest.hasNext() && Math.max(readings, records.size()) < most && bytes < MOST_BYTES) {
            TopicRecord record = rest.next();
            records.add(record);
            bytes += record.sizeBytes();
            for (Reading reading : decode(record, decoder)) {
                readings++;
                if (reading instanceof Fix fix) {
                    byCourier
                            .computeIfAbsent(Ids.fold(fix.courierId()), id -> new ArrayList<>())
                            .add(fix);
                }
            }
        }
        byCourier.values().forEach(fixes -> fixes.sort(Comparator.comparing(Fix::eventTime)));
        return new Sample(records, byCourier, readings, events.hasReceiptTimes(), events.isWhole() && !rest.hasNext());
    }

    static List<Reading> decode(TopicRecord record, FixDecoder decoder) {
        return decoder.decode(KafkaEvents.asLambdaSendsIt(record, "LOG_APPEND_TIME"), record.receivedAt());
    }

    Stream<Fix> fixes() {
        return byCourier.values().stream().flatMap(List::stream);
    }

    /** Each fix with the courier's one before it. */
    Stream<Hop> hops() {
        return byCourier.values().stream()
                .flatMap(fixes ->
                        IntStream.range(1, fixes.size()).mapToObj(at -> new Hop(fixes.get(at - 1), fixes.get(at))))
                .filter(hop -> hop.seconds() > 0);
    }

    /** Of a sample that has records. */
    Instant start() {
        return records.get(0).receivedAt();
    }

    record Hop(Fix from, Fix to) {
        double seconds() {
            return (to.eventTime().toEpochMilli() - from.eventTime().toEpochMilli()) / 1000.0;
        }
    }

    /** The value that this share of them is below; null for no values. */
    static @Nullable Double quantile(DoubleStream values, double share) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? null : sorted[(int) Math.min(sorted.length - 1, share * sorted.length)];
    }
}
