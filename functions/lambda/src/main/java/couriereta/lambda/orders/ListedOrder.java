package couriereta.lambda.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.route.DeliverySource;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order on its owner's list.
 *
 * @param listedUntil null while it is open
 */
record ListedOrder(
        String id, Map<String, String> cells, @Nullable Instant listedUntil) {
    boolean isListedAt(Instant time) {
        return isListed(listedUntil, time);
    }

    static boolean isListed(@Nullable Instant until, Instant time) {
        return until == null || until.isAfter(time);
    }

    long hash() {
        return UUID.nameUUIDFromBytes(new TreeMap<>(cells).toString().getBytes(UTF_8))
                .getLeastSignificantBits();
    }

    DeliverySource.Row toRow(DeliveryRows rows, long hash) {
        String standIn = StoredOrder.standInOf(id);
        return rows.read(id, DeliveryRows.ownerOf(cells.get("driver_id"), standIn), standIn, hash, cells);
    }
}
