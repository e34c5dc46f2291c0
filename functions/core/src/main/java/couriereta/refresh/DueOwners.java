package couriereta.refresh;

import couriereta.route.DeliverySource.Digest;
import couriereta.route.RouteIndex;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one run of refresh reads.
 *
 * @param loose see {@link RouteIndex}
 * @param isAll whether that leaves no change for the next run
 */
record DueOwners(Set<String> owners, Set<String> loose, boolean isAll) {
    private static final Digest NO_ROWS = new Digest(0, 0, List.of());

    /** Changes come before rechecks, and in another order each time, so that none waits for ever. */
    static DueOwners of(RouteIndex index, Map<String, Digest> digests, Instant now, int mostStops) {
        List<String> changed = new ArrayList<>();
        List<String> rechecked = new ArrayList<>();
        Stream.concat(
                        digests.keySet().stream(),
                        index.owners().keySet().stream().filter(owner -> !digests.containsKey(owner)))
                .forEach(owner -> {
                    RouteIndex.Entry entry = index.entryOf(owner);
                    if (!index.owners().containsKey(owner)
                            || entry.hash()
                                    != digests.getOrDefault(owner, NO_ROWS).hash()) {
                        changed.add(owner);
                    } else if (!entry.recheckAt().isAfter(now)) {
                        rechecked.add(owner);
                    }
                });
        Set<String> owners = new HashSet<>();
        int stops = 0;
        for (List<String> candidates : List.of(changed, rechecked)) {
            Collections.shuffle(candidates, new Random(now.toEpochMilli()));
            for (int at = 0; at < candidates.size() && stops < mostStops; at++) {
                String owner = candidates.get(at);
                owners.add(owner);
                stops += Math.max(
                        index.entryOf(owner).stops(),
                        digests.getOrDefault(owner, NO_ROWS).rows());
            }
        }
        Set<String> loose = index.loose().entrySet().stream()
                .filter(entry -> !entry.getValue().isAfter(now))
                .limit(mostStops)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return new DueOwners(owners, loose, owners.containsAll(changed));
    }
}
