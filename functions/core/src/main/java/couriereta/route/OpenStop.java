package couriereta.route;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link StopProgress} with its delivery, while a batch is applied. */
final class OpenStop {
    final Delivery delivery;

    /** Of a drop-off: its order's pickups on the same route. */
    final List<OpenStop> pickups = new ArrayList<>(0);

    Visit visit;

    @Nullable
    Naming naming;

    Turn turn = Turn.IN_TURN;
    Approach approach = Approach.NONE;

    /** From the courier's newest fix in this batch. */
    double metresAway = Double.POSITIVE_INFINITY;

    /** {@code otherwise} is the visit of a stop that is not remembered. */
    OpenStop(Delivery delivery, @Nullable StopProgress stored, Visit otherwise) {
        this.delivery = delivery;
        visit = stored == null ? otherwise : Visit.NONE;
        if (stored != null && stored.door().isNear(DoorMark.of(delivery.destination()))) {
            // A later window makes it a second attempt.
            visit = stored.visit().departed() && stored.visit().isTooEarlyFor(delivery) ? Visit.NONE : stored.visit();
            naming = stored.naming();
            turn = stored.turn();
            approach = stored.approach();
        }
    }

    /** Whether both have a place in the sequence, and this one's is earlier. */
    boolean isBefore(OpenStop other) {
        Integer own = delivery.stopSequence();
        Integer others = other.delivery.stopSequence();
        return own != null && others != null && own < others;
    }

    boolean isNamed(@Nullable Naming latest) {
        return naming != null && latest != null && naming.goesOnWith(latest);
    }

    /** Nobody hands over a parcel before they have been anywhere near its pickup, where a quick stop may go unseen. */
    boolean lacksItsParcel() {
        return !pickups.isEmpty()
                && !visit.hasArrived()
                && pickups.stream().anyMatch(pickup -> !pickup.visit.hasArrived() && !pickup.approach.passedBy());
    }

    Stop toStop() {
        return new Stop(delivery, visit);
    }

    StopProgress toProgress() {
        return new StopProgress(
                DoorMark.of(delivery.destination()), delivery.courierId() != null, visit, naming, turn, approach, null);
    }
}
