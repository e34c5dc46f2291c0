package couriereta.recording;

import couriereta.route.Closing;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row of the deliveries file: the open delivery as it stands from {@code createdAt} until just before {@code deliveredAt}.
 *
 * @param closing what the row's status says, which takes effect at {@code deliveredAt}. Null if the status ends nothing.
 */
public record DeliverySpan(
        Delivery delivery,
        @Nullable Instant createdAt,
        @Nullable Instant deliveredAt,
        @Nullable Closing closing) {
    /** A row without a status. */
    public DeliverySpan(Delivery delivery, @Nullable Instant createdAt, @Nullable Instant deliveredAt) {
        this(delivery, createdAt, deliveredAt, null);
    }

    public boolean activeAt(Instant time) {
        return !time.isBefore(start()) && time.isBefore(end());
    }

    Instant start() {
        return Objects.requireNonNullElse(createdAt, Instant.MIN);
    }

    /** {@link Instant#MAX} if it is never delivered. */
    public Instant end() {
        return Objects.requireNonNullElse(deliveredAt, Instant.MAX);
    }

    /** Each of the row's end and the time of completion stands in for the other. */
    DeliverySpan closedBy(Closing stated) {
        Instant completedAt = stated.completedAt() == null ? deliveredAt : stated.completedAt();
        // The last version of an order may have been saved a little after the courier completed it.
        Instant end = deliveredAt != null || completedAt == null
                ? deliveredAt
                : Collections.max(List.of(start(), completedAt));
        return new DeliverySpan(delivery, createdAt, end, Closing.stated(stated.kind(), completedAt));
    }

    boolean overlaps(DeliverySpan other) {
        return start().isBefore(other.end()) && other.start().isBefore(end());
    }
}
