package couriereta.training;

import java.util.Optional;

/** Scores the looks at the latest deliveries twice: against {@code delivered_at}, and against the arrival. */
final class HeldOut {
    private final int firstNumber;
    private final Scorecard toDelivery;
    private final Scorecard toDoor;

    HeldOut(String name, String title, int firstNumber) {
        this.firstNumber = firstNumber;
        toDelivery = new Scorecard(name, title);
        toDoor = new Scorecard(name, title);
    }

    void add(Look look) {
        Completed completed = look.completed();
        if (completed.number() < firstNumber) {
            return;
        }
        toDelivery.add(look);
        Optional.ofNullable(Target.ARRIVAL.heldAgainst(look)).ifPresent(toDoor::add);
    }

    Scorecard against(Target target) {
        return target == Target.ARRIVAL ? toDoor : toDelivery;
    }
}
