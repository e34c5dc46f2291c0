package couriereta.courier;

import couriereta.courier.RecentFixes.Field;
import couriereta.fix.RecordPosition;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A courier's recent winning fixes, in order of arrival, while a batch is applied. */
final class DedupeWindow {
    /** Kept however old they are: four minutes of fixes at the usual rate, in a state under 1 KB. */
    private static final int LATEST_KEPT = 48;

    /** Three minutes at ten fixes a second fit. */
    static final int MOST_KEPT = 2048;

    private record Identity(long deliveryKey, long eventMillis) {
        static Identity of(RememberedFix fix) {
            return new Identity(fix.deliveryKey(), fix.eventMillis());
        }
    }

    private final RecentFixes stored;
    private final Map<Identity, RecordPosition> added = new LinkedHashMap<>();
    private long newestMillis = Long.MIN_VALUE;

    DedupeWindow(RecentFixes stored) {
        this.stored = stored;
        for (int at = 0; at < stored.size(); at++) {
            newestMillis = Math.max(newestMillis, stored.get(at, Field.EVENT_MILLIS));
        }
    }

    /** The record that brought the same fix, if one is remembered. Most fixes are newer than all before them. */
    @Nullable
    RecordPosition winnerOf(RememberedFix fix) {
        if (fix.eventMillis() > newestMillis) {
            return null;
        }
        RecordPosition winner = added.get(Identity.of(fix));
        for (int at = stored.size() - 1; at >= 0 && winner == null; at--) {
            if (stored.get(at, Field.EVENT_MILLIS) == fix.eventMillis()
                    && stored.get(at, Field.DELIVERY_KEY) == fix.deliveryKey()) {
                winner = stored.get(at).position();
            }
        }
        return winner;
    }

    /** For a fix that has no winner yet. */
    void add(RememberedFix fix) {
        added.put(Identity.of(fix), fix.position());
        newestMillis = Math.max(newestMillis, fix.eventMillis());
    }

    /** What is worth storing: the latest arrivals, and all within the window of the newest event time. */
    RecentFixes trimmed(Duration window) {
        if (added.isEmpty()) {
            return stored;
        }
        long horizonMillis = newestMillis - window.toMillis();
        int firstOfLatest = stored.size() + added.size() - LATEST_KEPT;
        RecentFixes.Builder kept = new RecentFixes.Builder(Math.max(LATEST_KEPT, stored.size()));
        int at = 0;
        for (; at < stored.size(); at++) {
            if (at >= firstOfLatest || stored.get(at, Field.EVENT_MILLIS) >= horizonMillis) {
                kept.add(stored, at);
            }
        }
        for (Map.Entry<Identity, RecordPosition> winner : added.entrySet()) {
            Identity fix = winner.getKey();
            if (at++ >= firstOfLatest || fix.eventMillis() >= horizonMillis) {
                kept.add(new RememberedFix(fix.deliveryKey(), fix.eventMillis(), winner.getValue()));
            }
        }
        RecentFixes all = kept.build();
        return all.size() <= MOST_KEPT ? all : RecentFixes.of(all.subList(all.size() - MOST_KEPT, all.size()));
    }
}
