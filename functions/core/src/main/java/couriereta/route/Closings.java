package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Fix;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds when a courier made a stop that has closed: by the stay that closed the order, or else by their visit. */
record Closings(RouteRules rules) {

    /** Couriers close an order on the way back to the van, or at the next corner. */
    private static final Duration JUST_AFTER = Duration.ofMinutes(3);

    /** By so much the time of a closing may be off, either way. */
    private static final Duration SLACK = Duration.ofSeconds(30);

    /** A courier who was last near the door before this is not thought to have made it. */
    private static final Duration LATELY = Duration.ofMinutes(10);

    /** {@code stay} is the one that closed the order, if any did. */
    record Result(Finding finding, @Nullable Stay stay) {}

    /** Some apps send a fix only as the courier closes an order, and the database may be the quicker of the two. */
    boolean isScanOf(TrackedStop stop, Fix fix) {
        Closing closing = stop.delivery.closing();
        return closing != null
                && Timestamps.between(closing.at(), fix.eventTime()).abs().compareTo(SLACK) <= 0
                && fix.position().isWithin(rules.closingRadiusM(), stop.door());
    }

    /** {@code silence} is what the courier's newest fix before the closing would come to if they stayed there. */
    Result find(TrackedStop stop, List<Stay> stays, @Nullable Stay silence, boolean planned) {
        Instant closedAt = requireNonNull(stop.delivery.closing()).at();
        List<Stay> candidates = new ArrayList<>(stays);
        if (silence != null && isBelieved(silence, stop, stays, closedAt)) {
            candidates.add(silence);
        }
        Stay stay = candidates.stream()
                .filter(each -> fits(each, stop, closedAt) && (!planned || showsEarlyDelivery(each, stop)))
                .max(Comparator.comparing((Stay each) -> !servesAnother(each, stop))
                        .thenComparing(each -> isAtDoor(each, stop))
                        .thenComparing(each -> lengthBy(each, closedAt).compareTo(rules.redLight()) >= 0)
                        .thenComparing(each -> lengthBy(each, closedAt).compareTo(rules.redLight()) >= 0
                                ? Duration.ZERO
                                : lengthBy(each, closedAt))
                        .thenComparing(Stay::since))
                .orElse(null);
        Visit visit = stop.visit;
        if (stay != null && (!visit.hasArrived() || outweighs(stay, stop, closedAt))) {
            boolean sameVisit = visit.overlaps(stay) || (visit.isAtDoor() && isAtDoor(stay, stop));
            Instant arrivedAt = sameVisit
                    ? requireNonNullElse(visit.returnedAt(), visit.arrivedAt())
                    : stop.shareOf(stay).since();
            return new Result(new Finding(Presence.STAY, arrivedAt, null), stay);
        }
        Presence presence = visit.hasArrived()
                ? Presence.VISIT
                : stop.approach.wasAboutSince(closedAt.minus(LATELY)) ? Presence.NEAR : Presence.NONE;
        return new Result(new Finding(presence, visit.arrivedAt(), null), null);
    }

    /** Tomorrow's stops are replanned while couriers are at other doors, or at home nearby. So without a status it takes a short stay at this very door. */
    private boolean showsEarlyDelivery(Stay stay, TrackedStop stop) {
        Closing closing = requireNonNull(stop.delivery.closing());
        return closing.kind() == Closing.Kind.REMOVED
                ? isAtDoor(stay, stop)
                        && stay.door() == null
                        && stay.since().plus(LATELY).isAfter(closing.at())
                : closing.kind().mayBeVisited();
    }

    /** Silence is a stay after the courier has halted, or has come to this very door. */
    private boolean isBelieved(Stay silence, TrackedStop stop, List<Stay> stays, Instant closedAt) {
        return stays.stream().anyMatch(stay -> stay.since().equals(silence.since()))
                || (isAtDoor(silence, stop) && lengthBy(silence, closedAt).compareTo(rules.arrivalStay()) >= 0);
    }

    private boolean fits(Stay stay, TrackedStop stop, Instant closedAt) {
        Lifetime life = stop.delivery.lifetime();
        return !stay.since().isAfter(closedAt.plus(SLACK))
                && !stay.until()
                        .plus(servesAnother(stay, stop) ? SLACK : JUST_AFTER)
                        .isBefore(closedAt)
                && stay.until().isAfter(life.givenAt())
                && stay.until().isAfter(life.renewedAt())
                && stay.lasts(StayFinder.SHORTEST)
                && stay.metresTo(stop.door()) <= rules.closingRadiusM();
    }

    /** An order may be closed long after its visit, at a place that merely lies near. But a short visit may have been a red light. */
    private boolean outweighs(Stay stay, TrackedStop stop, Instant closedAt) {
        Duration visited = stop.visit.length();
        return stop.visit.overlaps(stay)
                || (!servesAnother(stay, stop)
                        && (isAtDoor(stay, stop)
                                || ((stop.visit.provisional() || visited.compareTo(rules.redLight()) < 0)
                                        && lengthBy(stay, closedAt).compareTo(visited) > 0
                                        && !stop.delivery.details().isPassedBy())));
    }

    private boolean isAtDoor(Stay stay, TrackedStop stop) {
        return stop.visit.overlaps(stay) || stay.metresTo(stop.door()) <= rules.arrivalRadiusM();
    }

    boolean servesAnother(Stay stay, TrackedStop stop) {
        return stay.door() != null && !stay.provisional() && !stay.door().isWithin(rules.sameDoorM(), stop.door());
    }

    private static Duration lengthBy(Stay stay, Instant time) {
        return stay.until().isAfter(time) ? Timestamps.between(stay.since(), time) : stay.length();
    }

    /** The stay that closed an order was that order's. A neighbour who took it for their own visit must wait, or prove it. */
    Stay claim(Stay stay, TrackedStop closed, List<TrackedStop> others) {
        boolean keepsItsDoor = servesAnother(stay, closed)
                && stay.middle().metresTo(requireNonNull(stay.door()))
                        <= stay.middle().metresTo(closed.door());
        if (keepsItsDoor) {
            return stay;
        }
        for (TrackedStop other : others) {
            if (other.visit.overlaps(stay)
                    && !other.visit.beganBefore(stay.since())
                    && !other.door().isWithin(rules.sameDoorM(), closed.door())) {
                other.visit = other.visit.provisional() ? Visit.NONE : other.visit.asProvisional(true);
            }
        }
        return stay.serving(closed.door(), false);
    }
}
