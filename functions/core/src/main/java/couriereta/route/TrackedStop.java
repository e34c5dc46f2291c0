package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Position;
import couriereta.text.Ids;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link StopProgress} with its delivery, while a batch is applied. Its moves are those of the diagram in docs/concepts/visits-and-outcomes.md. They
 * happen in event time: to a fix from before its closing, a closed stop is as open as any.
 */
final class TrackedStop {

    /** Customers do open the door a little before their window. */
    private static final Duration EARLY_HANDOVER = Duration.ofMinutes(10);

    /** As it was last published. */
    final Delivery latest;

    /** The {@link Ids#key} of its delivery. */
    final long key;

    /** As of the courier's newest fix. */
    Delivery delivery;

    /** Of a drop-off: its order's pickups on the same route. */
    final List<TrackedStop> pickups = new ArrayList<>(0);

    /** Of a pickup: its order's drop-offs on the same route. */
    final List<TrackedStop> dropOffs = new ArrayList<>(0);

    Visit visit = Visit.NONE;

    @Nullable
    Naming naming;

    Turn turn = Turn.IN_TURN;
    Approach approach = Approach.NONE;
    Duration pickupWait;

    /** Null until the courier's fixes have passed the closing. */
    @Nullable
    Finding finding;

    /** Whether its finding was final, and is no longer remembered or need not be. */
    boolean done;

    /** Whether it is an unassigned one that does not concern the courier yet, since the phone has not named it. */
    boolean unnamed;

    /** Whether the courier's state knew it. */
    final boolean remembered;

    private final DoorMark mark;
    private int attempt;
    private Lifetime.@Nullable Spell spell;

    TrackedStop(Delivery latest, long key, StopProgress stored, boolean remembered, Instant newest) {
        this.latest = latest;
        this.key = key;
        this.remembered = remembered;
        delivery = latest.asOf(newest);
        spell = latest.lifetime().spellAt(newest);
        attempt = stored.attempt();
        pickupWait = stored.pickupWait();
        finding = stored.findingOf(delivery.closing());
        mark = DoorMark.of(door());
        if (stored.door().isNear(mark)) {
            // As in shareOf, whether or not the fixes were read before the stop was given.
            visit = stored.visit().beganBefore(delivery.lifetime().givenAt()) ? Visit.NONE : stored.visit();
            naming = stored.naming();
            turn = stored.turn();
            approach = stored.approach();
        }
    }

    Position door() {
        return delivery.destination();
    }

    double metresFrom(Position courier) {
        return courier.metresTo(door());
    }

    boolean isAssigned() {
        return delivery.courierId() != null;
    }

    /** Whether both have a place in the sequence, and this one's is earlier. */
    boolean isBefore(TrackedStop other) {
        Integer own = delivery.stopSequence();
        Integer others = other.delivery.stopSequence();
        return own != null && others != null && own < others;
    }

    boolean isNamed(@Nullable Naming latest) {
        return naming != null && latest != null && naming.goesOnWith(latest);
    }

    /** Whether the courier has yet to go there, in its place in the sequence. */
    boolean isAwaited() {
        return !visit.hasArrived()
                && !visit.departed()
                && turn != Turn.SKIPPED
                && delivery.stopSequence() != null
                && !lacksItsParcel();
    }

    /** Nobody hands over a parcel before they have been anywhere near its pickup, where a quick stop may go unseen. */
    boolean lacksItsParcel() {
        return !pickups.isEmpty()
                && !visit.hasArrived()
                && pickups.stream()
                        .anyMatch(pickup -> pickup.finding == null
                                && pickup.visit.equals(Visit.NONE)
                                && !pickup.approach.passedBy());
    }

    /** Whether it shows that the shift which starts then is under way. Loading at the depot does not. */
    boolean isMadeIn(Instant shiftStart) {
        return shiftStart.equals(delivery.details().day().start())
                && !delivery.details().isPickup()
                && (finding == null
                        ? visit.hasArrived() && !visit.provisional()
                        : finding.arrivedAt() != null
                                && requireNonNull(delivery.closing()).kind().mayBeVisited());
    }

    /** The part of a stay that can count for this stop. */
    Stay shareOf(Stay stay) {
        return stay.from(delivery.lifetime().givenAt());
    }

    void stay(Stay stay) {
        if (!visit.hasArrived()) {
            // No parcel is handed over before it is fetched, so those halts were for something else.
            dropOffs.stream()
                    .filter(dropOff -> dropOff.visit.departed() && dropOff.visit.endedBefore(stay.since()))
                    .forEach(dropOff -> dropOff.visit = Visit.NONE);
        }
        Instant renewedAt = delivery.lifetime().renewedAt();
        if (!visit.hasArrived() || visit.beganBefore(renewedAt)) {
            visit = visit.including(shareOf(stay));
        } else if (!stay.until().isBefore(renewedAt)) {
            // A visit of the new attempt does not grow back into the one before.
            visit = visit.including(shareOf(stay.from(renewedAt)));
        }
    }

    /** A courier who leaves well before the window opens has yet to make the stop. */
    void leave() {
        Instant opens = delivery.details().windowStart();
        visit = opens != null && visit.endedBefore(opens.minus(EARLY_HANDOVER)) ? Visit.NONE : visit.leaving();
    }

    /**
     * Drops a visit that the time has overtaken: one from before the stop was renewed, or a provisional one that nothing bore out.
     *
     * @return whether it did
     */
    boolean expireVisit(Instant time, RouteRules rules) {
        if (!visit.hasArrived()) {
            return false;
        }
        Closing closing = delivery.closing();
        Instant openUntil = closing == null || time.isBefore(closing.publishedAt()) ? time : closing.publishedAt();
        Instant renewedAt = delivery.lifetime().renewedAt();
        boolean renewed = !renewedAt.isAfter(time) && visit.beganBefore(renewedAt);
        boolean lapsed =
                visit.provisional() && visit.departed() && visit.endedBefore(openUntil.minus(rules.provisionalFor()));
        if (!renewed && !lapsed) {
            return false;
        }
        attempt += renewed && !lapsed && (!visit.provisional() || delivery.stopSequence() != null) ? 1 : 0;
        visit = Visit.NONE;
        turn = Turn.IN_TURN;
        approach = Approach.NONE;
        return true;
    }

    boolean hasLaterSpell() {
        return spell != null;
    }

    /**
     * Goes on to the stop's next spell, if that had begun by then.
     *
     * @return whether it did
     */
    boolean reopen(Instant time) {
        if (spell == null || time.isBefore(spell.until())) {
            return false;
        }
        delivery = latest.asOf(spell.until());
        spell = latest.lifetime().spellAt(spell.until());
        if (finding != null) {
            finding = null;
            naming = null;
            approach = Approach.NONE;
        }
        return true;
    }

    /** Tells this pickup's drop-offs how long it held the courier up, if they were there in time. */
    void noteWait(Instant arrivedAt, Instant until, RouteRules rules) {
        Duration usual = requireNonNullElse(delivery.details().serviceTime(), rules.doorTime());
        Duration wait = Duration.ofSeconds(
                Timestamps.between(arrivedAt, until).minus(usual).toSeconds());
        if (!arrivedAt.isAfter(delivery.promise())) {
            dropOffs.forEach(dropOff -> dropOff.pickupWait = Collections.max(List.of(dropOff.pickupWait, wait)));
        }
    }

    Stop toStop() {
        return new Stop(
                delivery, visit, Math.max(attempt, 1 + delivery.lifetime().failures()));
    }

    StopProgress toProgress() {
        Closing closing = latest.closing();
        boolean over = finding != null;
        return new StopProgress(
                mark,
                isAssigned(),
                visit,
                over ? null : naming,
                turn,
                over ? Approach.NONE : approach,
                attempt,
                pickupWait,
                closing == null ? null : closing.publishedAt(),
                finding);
    }
}
