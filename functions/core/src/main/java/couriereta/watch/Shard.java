package couriereta.watch;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The couriers that one invocation advances.
 *
 * @param couriers each with the unassigned deliveries that follow their phone
 * @param checksSince the rows that their states have had written since then are checked
 */
public record Shard(Map<String, Set<String>> couriers, Instant checksSince) {
    /** Leaves out a shard that would be empty. */
    static List<Shard> deal(Map<String, Set<String>> couriers, int count, Instant checksSince) {
        List<Shard> shards = new ArrayList<>();
        int dealt = 0;
        for (String courierId : new TreeSet<>(couriers.keySet())) {
            if (shards.size() < count) {
                shards.add(new Shard(new LinkedHashMap<>(), checksSince));
            }
            shards.get(dealt++ % count).couriers.put(courierId, requireNonNull(couriers.get(courierId)));
        }
        return shards;
    }

    /** How the shards are run. */
    @FunctionalInterface
    public interface Runner {
        Runner ONE_BY_ONE = (shards, here) -> shards.stream().map(here).toList();

        /** {@code here} runs one in this process. It throws unless all succeed: a part of the fleet is never reported. */
        List<WatchReport> runAll(List<Shard> shards, Function<Shard, WatchReport> here);
    }
}
