package couriereta.training;

import couriereta.text.Labelled;
import couriereta.training.boosting.Quantiles;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The moment of a delivery that a model learns, and is judged by. */
enum Target implements Labelled {
    DELIVERED_AT,
    /** The time that decided the outcome: the arrival that was seen, or else the closing. */
    ARRIVAL;

    static final String OF_ARRIVALS =
            "The model learned when couriers arrived, so all errors are measured against that, and not against delivered_at.";

    /** An arrival is seen only to about this, so a closing that is no further from it is the more exact of the two. */
    private static final double ALIKE_MINUTES = 1;

    /** A model of orders that are closed minutes after the arrival would flag stops that are reached in time. */
    static Target of(List<Completed> deliveries) {
        double usualGap = Quantiles.of(
                0.5, deliveries.stream().mapToDouble(made -> Minutes.between(ARRIVAL.in(made), made.deliveredAt())));
        return usualGap > ALIKE_MINUTES ? ARRIVAL : DELIVERED_AT;
    }

    /** The look with this moment for its truth; null if that had passed. */
    @Nullable
    Look heldAgainst(Look look) {
        Completed made = look.completed();
        return look.at().isBefore(in(made))
                ? new Look(
                        look.at(), look.row(), new Completed(made.number(), made.delivery(), in(made), made.verdict()))
                : null;
    }

    Instant in(Completed delivery) {
        return this == ARRIVAL ? delivery.verdict().at() : delivery.deliveredAt();
    }
}
