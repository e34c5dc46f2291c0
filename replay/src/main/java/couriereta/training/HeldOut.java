package couriereta.training;

import java.time.Instant;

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
        Instant arrival = Target.ARRIVAL.in(completed);
        if (look.at().isBefore(arrival)) {
            toDoor.add(new Look(
                    look.at(),
                    look.row(),
                    new Completed(completed.number(), completed.delivery(), arrival, completed.verdict())));
        }
    }

    Scorecard against(Target target) {
        return target == Target.ARRIVAL ? toDoor : toDelivery;
    }
}
