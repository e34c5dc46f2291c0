package couriereta.route;

import org.jspecify.annotations.Nullable;

/** A {@link StopProgress} with its delivery, while a batch is applied. */
final class OpenStop {
    final Delivery delivery;
    Visit visit;

    @Nullable
    Naming naming;

    Turn turn = Turn.IN_TURN;
    int closestM = StopProgress.NEVER_NEAR;

    /** From the courier's newest fix. */
    double metresAway = Double.POSITIVE_INFINITY;

    /** {@code otherwise} is the visit of a stop that is not remembered. */
    OpenStop(Delivery delivery, @Nullable StopProgress stored, Visit otherwise) {
        this.delivery = delivery;
        visit = stored == null ? otherwise : Visit.NONE;
        if (stored != null && stored.doorKey() == StopProgress.doorKeyOf(delivery.destination())) {
            visit = stored.visit();
            naming = stored.naming();
            turn = stored.turn();
            closestM = stored.closestM();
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

    Stop toStop() {
        return new Stop(delivery, visit);
    }

    StopProgress toProgress() {
        return new StopProgress(
                StopProgress.doorKeyOf(delivery.destination()),
                delivery.courierId() != null,
                visit,
                naming,
                turn,
                closestM,
                null);
    }
}
