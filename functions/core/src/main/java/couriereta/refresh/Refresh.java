package couriereta.refresh;

import static java.util.Objects.requireNonNullElse;

import couriereta.advance.FaultLog;
import couriereta.advance.Stores;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.route.RouteIndex;
import couriereta.settings.Settings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings the routes in line with the orders database, and ends the deliveries that have left it. It reads only the couriers whose
 * stops have another digest than the one it published. Only one may run at a time.
 */
public final class Refresh {
    /** Of stops in one run, so that it ends in time. The next run takes the rest. */
    private static final int MOST_AT_ONCE = 50_000;

    /** Runs that change nothing note their time about once a minute, as the schedule alone would. */
    private static final Duration IDLE_MARK_EVERY = Duration.ofSeconds(50);

    private final DeliverySource source;
    private final Stores stores;
    private final Settings settings;
    private final Clock clock;

    public Refresh(DeliverySource source, Stores stores, Settings settings, Clock clock) {
        this.source = source;
        this.stores = stores;
        this.settings = settings;
        this.clock = clock;
    }

    public RefreshReport run() {
        DestinationStore store = stores.destinations();
        Instant now = Instant.ofEpochMilli(clock.millis());
        FaultLog faults = new FaultLog();
        Map<Mark, Instant> marks = store.marks();
        RouteIndex index = store.index();
        if (index == null || marks.containsKey(Mark.DAMAGED)) {
            index = rebuilt(requireNonNullElse(index, RouteIndex.EMPTY), faults);
        }

        Map<String, Digest> digests = source.digests(index.owners().keySet());
        DueOwners due = DueOwners.of(index, digests, now, MOST_AT_ONCE);
        RouteComparison found = new RouteComparison(
                stores, index, due, faults, marks.containsKey(Mark.REFRESHED) ? now : Instant.EPOCH, now);
        found.compare(source, digests);
        if (found.metDamage) {
            store.mark(Mark.DAMAGED, now);
        }

        int listed = digests.values().stream().mapToInt(Digest::rows).sum();
        if (listed > 0 && !marks.containsKey(Mark.SET_UP)) {
            store.mark(Mark.SET_UP, now);
        }
        int gone = found.gone.size();
        MassRemoval loss = MassRemoval.of(index, gone, listed, marks.get(Mark.DOUBTED), now);
        boolean doubted = loss.isDoubted(settings.massRemovalDoubt(), now);
        if (!doubted) {
            found.endGone();
        }
        Set<String> dropped = new ClosedStops(stores, settings.couriers(), now).tidy(found, due.loose());
        Publication.Result stored = new Publication(index, due, found, now)
                .write(stores, dropped, doubted ? loss.stopsBefore() : index.stopsBeforeDoubt());
        // The rest of a loss that is believed must not be doubted anew.
        if (doubted || (loss.massive() && loss.lost() > gone)) {
            store.mark(Mark.DOUBTED, loss.since());
        } else if (marks.containsKey(Mark.DOUBTED)) {
            store.unmark(Mark.DOUBTED);
        }
        boolean markStands = found.changed.isEmpty()
                && marks.getOrDefault(Mark.REFRESHED, Instant.EPOCH)
                        .plus(IDLE_MARK_EVERY)
                        .isAfter(now);
        if (due.isAll() && !markStands) {
            store.mark(Mark.REFRESHED, now);
        }
        int inDoubt = doubted ? loss.lost() : 0;
        return new RefreshReport(
                stored.index(),
                List.copyOf(found.rows.values()),
                stored.holders(),
                stored.index().total(RouteIndex.Entry::stops) - inDoubt,
                (int) found.changed.values().stream().filter(Delivery::isOpen).count(),
                found.closed,
                stored.rowsRemoved(),
                inDoubt,
                due.isAll(),
                faults.faults());
    }

    /** The one time that whole tables are read: for a first run, and to find what an unreadable item listed. */
    private RouteIndex rebuilt(RouteIndex index, FaultLog faults) {
        DestinationStore.Inventory cache = stores.destinations().inventory();
        faults.count("route", cache.routes());
        RouteIndex whole = index.including(cache, stores.etas().scanIds());
        stores.destinations().putIndex(whole);
        stores.destinations().deleteRoutes(List.copyOf(cache.routes().unreadable()));
        stores.destinations().unmark(Mark.DAMAGED);
        return whole;
    }
}
