package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Ignored;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.text.Ids;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A route keeps its closed stops for hours, so they often outnumber the open ones. Few of them can change what an {@link Advance} gives. */
final class RelevantClosings {
    private RelevantClosings() {}

    /** Leaves out the closed stops that the state is done with, and that closed before anything that is asked about. */
    static List<Delivery> of(
            Route route,
            @Nullable CourierState state,
            CourierReader.Request request,
            Duration plannedBeyond,
            Instant now) {
        Sighting newest = state == null ? null : state.newest();
        if (route.closed().isEmpty()
                || state == null
                || newest == null
                || state.log().hasAppliedAny(request.readings())) {
            return route.closed();
        }
        Instant since = earliestOf(request.readings(), Timestamps.earliest(newest.eventTime(), now));
        List<Delivery> relevant = new ArrayList<>();
        for (Delivery stop : route.closed()) {
            if (requireNonNull(stop.closing()).publishedAt().isAfter(since)
                    || stop.revision().isAfter(since)
                    || stop.isEnding(now)
                    || state.route().stops().containsKey(Ids.key(stop.id()))) {
                relevant.add(stop);
            }
        }
        // Which stops are planned depends on those that were made before them.
        boolean needsAll = mayBePlanned(route.stops(), since, plannedBeyond)
                || mayBePlanned(relevant, since, plannedBeyond)
                || !isAmong(newest.deliveryId(), route.stops(), relevant)
                || !isAmong(state.phone().lastNamed(), route.stops(), relevant);
        for (Reading reading : request.readings()) {
            Fix fix = fixIn(reading);
            needsAll = needsAll || (fix != null && !isAmong(fix.deliveryId(), route.stops(), relevant));
        }
        for (String named : request.named()) {
            needsAll = needsAll || !isAmong(named, route.stops(), relevant);
        }
        return needsAll ? route.closed() : relevant;
    }

    private static Instant earliestOf(List<Reading> readings, Instant otherwise) {
        Instant earliest = otherwise;
        for (Reading reading : readings) {
            earliest = Timestamps.earliest(earliest, reading.receipt().receivedAt());
            Fix fix = fixIn(reading);
            earliest = fix == null ? earliest : Timestamps.earliest(earliest, fix.eventTime());
        }
        return earliest;
    }

    private static @Nullable Fix fixIn(Reading reading) {
        return reading instanceof Ignored ignored ? ignored.lastKnown() : reading instanceof Fix fix ? fix : null;
    }

    private static boolean mayBePlanned(List<Delivery> stops, Instant since, Duration plannedBeyond) {
        for (Delivery stop : stops) {
            Instant asked = stop.isOpen()
                    ? since
                    : Timestamps.earliest(since, requireNonNull(stop.closing()).publishedAt());
            if (stop.promise().isAfter(asked.plus(plannedBeyond))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAmong(@Nullable String named, List<Delivery> open, List<Delivery> closed) {
        return named == null || has(open, named) || has(closed, named);
    }

    private static boolean has(List<Delivery> stops, String id) {
        for (Delivery stop : stops) {
            if (stop.id().equals(id)) {
                return true;
            }
        }
        return false;
    }
}
