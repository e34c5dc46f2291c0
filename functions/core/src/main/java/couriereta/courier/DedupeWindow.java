package couriereta.courier;

import couriereta.fix.RecordPosition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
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

    private final List<RememberedFix> entries;

    /** Of the first entries. Most fixes are newer than all before them, so it is filled only when one is not. */
    private final Map<Identity, RecordPosition> index = new HashMap<>();

    private int indexed;
    private long newestMillis = Long.MIN_VALUE;

    DedupeWindow(List<RememberedFix> stored) {
        entries = new ArrayList<>(stored.size() + 8);
        for (RememberedFix entry : stored) {
            add(entry);
        }
    }

    /** The record that brought the same fix, if one is remembered. */
    @Nullable
    RecordPosition winnerOf(RememberedFix fix) {
        if (fix.eventMillis() > newestMillis) {
            return null;
        }
        for (; indexed < entries.size(); indexed++) {
            index.put(Identity.of(entries.get(indexed)), entries.get(indexed).position());
        }
        return index.get(Identity.of(fix));
    }

    void add(RememberedFix fix) {
        entries.add(fix);
        newestMillis = Math.max(newestMillis, fix.eventMillis());
    }

    /** What is worth storing: the latest arrivals, and all within the window of the newest event time. */
    List<RememberedFix> trimmed(Duration window) {
        long horizonMillis = newestMillis - window.toMillis();
        List<RememberedFix> kept = new ArrayList<>(Math.min(entries.size(), MOST_KEPT));
        for (int at = entries.size() - 1; at >= 0 && kept.size() < MOST_KEPT; at--) {
            RememberedFix entry = entries.get(at);
            if (kept.size() < LATEST_KEPT || entry.eventMillis() >= horizonMillis) {
                kept.add(entry);
            }
        }
        Collections.reverse(kept);
        return kept;
    }
}
