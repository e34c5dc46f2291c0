package couriereta.courier;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Pace;
import couriereta.estimate.SensorFaults;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.RecordPosition;
import couriereta.geo.Waypoint;
import couriereta.route.RouteFollower;
import couriereta.route.RouteProgress;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a courier has got to while a batch is applied. It takes their good fixes in order of event time. */
public final class Trail {
    /** Enough for a phone that sends a fix for each parcel, while the orders are on their way to the cache. */
    private static final int MOST_CLAIMS = 20;

    /** Of those, the ones that the phone has not named lately. Each adds 130 bytes to every write of the state. */
    private static final int MOST_OLD_CLAIMS = 2;

    private static final Comparator<Sighting> NEWEST_FIRST = Comparator.comparing(Sighting::eventTime)
            .reversed()
            .thenComparing(sighting -> requireNonNullElse(sighting.deliveryId(), ""));

    private final RouteFollower route;
    private final CourierRules rules;
    private final Duration claimLifetime;
    private final List<Fix> waiting = new ArrayList<>();
    private final Map<RecordPosition, @Nullable String> stopsOfUnnamed = new HashMap<>();

    /** The newest fix that named each delivery, by its {@link Ids#fold}ed id. */
    private final Map<String, Sighting> claims = new HashMap<>();

    private @Nullable Sighting newest;

    /** {@code known} is newest first. A claim is kept for {@code claimLifetime} once the phone has moved on. */
    public Trail(List<Sighting> known, RouteFollower route, CourierRules rules, Duration claimLifetime) {
        this.route = route;
        this.rules = rules;
        this.claimLifetime = claimLifetime;
        newest = known.isEmpty() ? null : known.get(0);
        known.forEach(this::claim);
    }

    public @Nullable Sighting newest() {
        return newest;
    }

    /** The newest fix that named this delivery. */
    public @Nullable Sighting claimOn(String deliveryId) {
        return claims.get(Ids.fold(deliveryId));
    }

    /** Keeps a sighting as its delivery's newest, unless a newer one is known. */
    public void claim(Sighting sighting) {
        if (sighting.deliveryId() != null) {
            claims.merge(
                    Ids.fold(sighting.deliveryId()), sighting, (old, fresh) -> fresh.isNewerThan(old) ? fresh : old);
        }
    }

    /** Takes in the changes of the orders that were made before the newest fix, but published after it was read. A stray fix moves no stop. */
    public void resume() {
        if (newest != null && !newest.isStray()) {
            if (route.stops().startedNewLegUnseen(newest.eventTime())) {
                setOff();
            }
            route.resume();
        }
    }

    /** Goes on from the newest fix to a later time without a fix. */
    public void waitUntil(Instant time) {
        if (newest != null && route.stops().startsNewLeg(newest.eventTime(), time)) {
            setOff();
        }
    }

    /** The wait at the depot or at the last door says nothing about the leg that starts here. */
    private void setOff() {
        if (newest != null) {
            Sighting fresh = newest.with(newest.pace().settingOffFrom(newest.position()));
            if (fresh.deliveryId() != null) {
                claims.put(Ids.fold(fresh.deliveryId()), fresh);
            }
            newest = fresh;
        }
    }

    /** Takes in a good fix, at the next {@link #settle}. */
    void add(Fix fix) {
        waiting.add(fix);
    }

    /** Takes note that the tracker has no fix. Returns whether its last known position, if {@code plausible}, should count as one. */
    boolean hearLastKnown(Fix fix, boolean plausible) {
        settle();
        if (newest == null || !fix.eventTime().isAfter(newest.eventTime())) {
            return false;
        }
        if (plausible && route.showsParking(fix)) {
            return true;
        }
        route.loseSight();
        return false;
    }

    /** For a fix that was taken in before. It moves nothing again, but its claim may not have been kept. */
    void addAgain(Fix fix) {
        claim(sight(fix));
    }

    /** Restarts from here: the position that was believed so far was wrong. */
    void relocate(String courierId, Waypoint to) {
        settle();
        claims.values().removeIf(claim -> claim.eventTime().isAfter(to.eventTime()));
        newest = new Sighting(courierId, null, to.eventTime(), to.position(), 0, Pace.start(to.position(), null));
    }

    /** Makes the newest fix later by this much, since its clock was slow, and returns it. It stays before {@code next}. */
    Waypoint retime(Instant next, Duration offset) {
        settle();
        Sighting last = requireNonNull(newest);
        Instant corrected = last.eventTime().plus(offset);
        newest = corrected.isBefore(next) ? last.at(corrected) : last;
        return newest.waypoint();
    }

    void settle() {
        waiting.sort((one, other) -> one.eventTime().compareTo(other.eventTime()));
        int late = 0;
        while (newest != null
                && late < waiting.size()
                && waiting.get(late).eventTime().isBefore(newest.eventTime())) {
            claim(sight(waiting.get(late++)));
        }
        if (late > 1) {
            SensorFaults sensorFaults = requireNonNull(newest).pace().sensorFaults();
            route.catchUp(
                    waiting.subList(0, late).stream()
                            .map(fix -> Motion.believed(fix, sensorFaults))
                            .toList(),
                    newest.waypoint());
        }
        waiting.subList(late, waiting.size()).forEach(this::moveTo);
        waiting.clear();
    }

    private void moveTo(Fix fix) {
        waitUntil(fix.eventTime());
        String deliveryId = fix.deliveryId();
        Sighting before = newest;
        Sighting sighting = sight(fix);
        if (before == null || sighting.isNewerThan(before)) {
            newest = sighting;
            SensorFaults sensorFaults = sighting.pace().sensorFaults();
            boolean leftADoor = !sighting.isStray()
                    && route.move(before == null ? null : before.believed(), Motion.believed(fix, sensorFaults));
            // Without a route, only the phone says when a new delivery begins.
            boolean newDelivery = before != null
                    && deliveryId != null
                    && claimOn(deliveryId) == null
                    && !route.stops().hasRouteAt(fix.eventTime());
            if (leftADoor || newDelivery) {
                setOff();
            }
        }
        claim(sighting);
        if (deliveryId == null || namesNothing(fix)) {
            stopsOfUnnamed.put(fix.receipt().position(), route.stopAt(fix.eventTime()));
        } else {
            route.name(deliveryId, fix.eventTime());
        }
    }

    /** The stop that was next when this fix, which names none, was taken. */
    @Nullable
    String stopOf(Fix fix) {
        RecordPosition position = fix.receipt().position();
        return stopsOfUnnamed.containsKey(position)
                ? stopsOfUnnamed.get(position)
                : route.stops().firstOpenAt(fix.eventTime());
    }

    /** Whether the fix names no delivery, or one that was planned or had long been closed. */
    boolean namesNothing(Fix fix) {
        return namesNothing(fix.deliveryId(), fix.eventTime());
    }

    private boolean namesNothing(@Nullable String deliveryId, Instant time) {
        return deliveryId == null || route.stops().isNoWorkAt(deliveryId, time);
    }

    /** Whether the courier had nothing to do, by what could be read. Until a phone has sent one good fix, its mapping is in doubt. */
    boolean isOffDutyAt(Reading decoded) {
        Instant receivedAt = decoded.receipt().receivedAt();
        if (route.stops().firstOpenAt(receivedAt) != null) {
            return false;
        }
        if (decoded instanceof Fix fix) {
            return route.stops().firstOpenAt(fix.eventTime()) == null && namesNothing(fix.deliveryId(), receivedAt);
        }
        return newest != null && namesNothing(newest.deliveryId(), receivedAt);
    }

    private Sighting sight(Fix fix) {
        return Motion.sight(newest, fix, rules);
    }

    /**
     * What is worth storing, newest first. The courier's own stops need no claim: they follow the newest fix.
     *
     * @param awaitsRow whether a claim has yet to reach its delivery's row, which may be held
     */
    public List<Sighting> trimmed(RouteProgress progress, Predicate<Sighting> awaitsRow) {
        Sighting first = newest;
        if (first == null) {
            return List.of();
        }
        List<Sighting> kept = new ArrayList<>(List.of(first));
        List<Sighting> others = new ArrayList<>(claims.values());
        others.removeIf(claim -> Ids.same(claim.deliveryId(), first.deliveryId())
                || progress.isAssigned(requireNonNull(claim.deliveryId())));
        others.sort(NEWEST_FIRST);
        for (Sighting claim : others.subList(0, Math.min(MOST_CLAIMS, others.size()))) {
            Duration age = Duration.between(claim.eventTime(), first.eventTime());
            if (age.compareTo(
                            kept.size() <= MOST_OLD_CLAIMS || awaitsRow.test(claim)
                                    ? claimLifetime
                                    : rules.dedupeWindow())
                    <= 0) {
                kept.add(claim);
            }
        }
        return kept;
    }
}
