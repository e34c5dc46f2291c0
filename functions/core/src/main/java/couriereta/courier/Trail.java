package couriereta.courier;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Pace;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.geo.Waypoint;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a courier has got to, for each recent delivery, while a batch is applied. */
final class Trail {
    /** Enough for a retried batch in which the courier changed delivery to write the same rows again. */
    private static final int DELIVERIES_KEPT = 3;

    private static final Comparator<CourierState.Progress> NEWEST_FIRST = Comparator.comparing(
                    (CourierState.Progress entry) -> entry.sighting().eventTime())
            .reversed();

    private final CourierRules rules;
    /** By delivery; an idle courier's is under the empty id. */
    private final Map<String, CourierState.Progress> progress = new LinkedHashMap<>();

    private @Nullable Sighting newest;

    Trail(List<CourierState.Progress> stored, CourierRules rules) {
        this.rules = rules;
        for (CourierState.Progress entry : stored) {
            progress.put(requireNonNullElse(entry.sighting().deliveryId(), ""), entry);
        }
        newest = stored.isEmpty() ? null : stored.get(0).sighting();
    }

    @Nullable
    Sighting newest() {
        return newest;
    }

    /** Restarts from here: the position that was believed so far was wrong. */
    void relocate(String courierId, Waypoint to) {
        progress.values().removeIf(entry -> entry.sighting().eventTime().isAfter(to.eventTime()));
        newest = new Sighting(courierId, null, to.eventTime(), to.position(), 0, Pace.start(to.position(), null));
    }

    /** Takes in a good fix. Returns its delivery's progress, or null if a newer fix is known for that delivery. */
    CourierState.@Nullable Progress add(Fix fix) {
        CourierState.Progress moved = revisit(fix);
        if (moved != null) {
            progress.put(requireNonNullElse(fix.deliveryId(), ""), moved);
            if (newest == null || moved.sighting().isNewerThan(newest)) {
                newest = moved.sighting();
            }
        }
        return moved;
    }

    /** What {@link #add} would return, for a fix that has been taken in before and must move nothing again. */
    CourierState.@Nullable Progress revisit(Fix fix) {
        CourierState.Progress known = progress.get(requireNonNullElse(fix.deliveryId(), ""));
        if (known == null || fix.eventTime().isAfter(known.sighting().eventTime())) {
            return new CourierState.Progress(sight(fix), known == null ? null : known.level());
        }
        return fix.eventTime().equals(known.sighting().eventTime()) ? known : null;
    }

    private Sighting sight(Fix fix) {
        Double reportedKmh = fix.speedKmh();
        double speedKmh;
        Pace pace;
        if (newest == null) {
            speedKmh = reportedKmh == null ? 0 : reportedKmh;
            pace = Pace.start(fix.position(), reportedKmh);
        } else {
            Duration elapsed = Timestamps.between(newest.eventTime(), fix.eventTime());
            if (reportedKmh != null) {
                speedKmh = reportedKmh;
            } else if (elapsed.isZero()) {
                speedKmh = newest.speedKmh();
            } else {
                speedKmh = Math.min(newest.waypoint().kmhTo(fix.waypoint()), rules.maxSpeedKmh());
            }
            pace = elapsed.compareTo(Duration.ZERO) > 0
                    ? newest.pace().after(elapsed, fix.position(), speedKmh)
                    : newest.pace();
            if (!Objects.equals(fix.deliveryId(), newest.deliveryId())) {
                // The wait at the depot or at the last door says nothing about the leg that starts here.
                pace = pace.settingOffFrom(fix.position());
            }
        }
        return new Sighting(fix.courierId(), fix.deliveryId(), fix.eventTime(), fix.position(), speedKmh, pace);
    }

    /** What is worth storing, newest first. */
    List<CourierState.Progress> trimmed() {
        List<CourierState.Progress> kept = new ArrayList<>(progress.values());
        if (kept.size() > 1) {
            kept.sort(NEWEST_FIRST);
            Instant horizon = kept.get(0).sighting().eventTime().minus(rules.dedupeWindow());
            kept.removeIf(entry -> entry.sighting().eventTime().isBefore(horizon));
        }
        return kept.size() <= DELIVERIES_KEPT ? kept : List.copyOf(kept.subList(0, DELIVERIES_KEPT));
    }
}
