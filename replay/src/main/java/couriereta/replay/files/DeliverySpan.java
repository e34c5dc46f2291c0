package couriereta.replay.files;

import couriereta.route.Delivery;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of the deliveries file: the delivery as it stands from {@code createdAt} until just before {@code deliveredAt}. */
public record DeliverySpan(
        Delivery delivery,
        @Nullable Instant createdAt,
        @Nullable Instant deliveredAt) {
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

    boolean overlaps(DeliverySpan other) {
        return start().isBefore(other.end()) && other.start().isBefore(end());
    }
}
