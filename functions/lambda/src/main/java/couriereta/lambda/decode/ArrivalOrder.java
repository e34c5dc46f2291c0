package couriereta.lambda.decode;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** An event lists its records partition by partition, but a courier's fixes must be applied as they arrived. */
public final class ArrivalOrder {
    private record Ranked<T>(long timestamp, T record) {}

    private ArrivalOrder() {}

    public static List<KafkaEvent.KafkaEventRecord> of(KafkaEvent event) {
        return of(
                requireNonNull(event.getRecords(), "not an MSK event: it has no records")
                        .values(),
                KafkaEvent.KafkaEventRecord::getTimestamp);
    }

    /** By timestamp, but always by offset within a partition: producers' timestamps can run backwards. */
    public static <T> List<T> of(Collection<List<T>> partitions, ToLongFunction<T> timestampOf) {
        List<Ranked<T>> ranked = new ArrayList<>();
        for (List<T> partition : partitions) {
            long latest = Long.MIN_VALUE;
            for (T record : partition) {
                latest = Math.max(latest, timestampOf.applyAsLong(record));
                ranked.add(new Ranked<>(latest, record));
            }
        }
        ranked.sort(Comparator.comparingLong(Ranked::timestamp));
        return ranked.stream().map(Ranked::record).toList();
    }
}
