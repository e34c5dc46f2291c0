package couriereta.recording;

import static java.util.stream.Collectors.toCollection;

import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The closed rows of a played {@code active_deliveries}. Each is listed for an hour, as in the documented view. */
public final class ClosedRows {
    private static final Duration LISTED_FOR = Duration.ofHours(1);

    /** In order of time. */
    private final Map<String, Instant> listedUntil = new LinkedHashMap<>();

    /** Takes every row that is put into the table, since an open one replaces the closed one of its id. */
    public void put(Delivery row, Instant now) {
        remove(row.id());
        if (!row.isOpen()) {
            listedUntil.put(row.id(), now.plus(LISTED_FOR));
        }
    }

    /** Returns whether it was listed. */
    boolean remove(String id) {
        return listedUntil.remove(id) != null;
    }

    /** The ids that are to leave the table now. */
    public Set<String> takeExpired(Instant now) {
        Set<String> expired = listedUntil.entrySet().stream()
                .takeWhile(row -> !row.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .collect(toCollection(HashSet::new));
        expired.forEach(listedUntil::remove);
        return expired;
    }
}
