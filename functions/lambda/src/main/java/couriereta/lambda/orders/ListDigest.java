package couriereta.lambda.orders;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.DeliverySource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an owner's list comes to, at any time from now on: closed orders leave it with no write. */
record ListDigest(List<Share> shares) {
    /** The orders that leave in one minute, or with null, the open ones. */
    record Share(@Nullable Instant listedUntil, long hash, int rows) {}

    static ListDigest of(List<ListedOrder> orders, Instant now) {
        Map<Instant, Share> shares = new TreeMap<>();
        orders.stream()
                .filter(order -> order.isListedAt(now))
                .forEach(order -> shares.merge(
                        requireNonNullElse(order.listedUntil(), Instant.MAX),
                        new Share(order.listedUntil(), order.hash(), 1),
                        (one, other) -> new Share(one.listedUntil, one.hash + other.hash, one.rows + other.rows)));
        return new ListDigest(List.copyOf(shares.values()));
    }

    boolean hasOpenOrders() {
        return shares.stream().anyMatch(share -> share.listedUntil == null);
    }

    DeliverySource.Digest at(Instant time, String owner) {
        List<Share> listed = shares.stream()
                .filter(share -> ListedOrder.isListed(share.listedUntil, time))
                .toList();
        return new DeliverySource.Digest(
                listed.stream().mapToLong(Share::hash).sum(),
                listed.stream().mapToInt(Share::rows).sum(),
                List.of(owner));
    }
}
