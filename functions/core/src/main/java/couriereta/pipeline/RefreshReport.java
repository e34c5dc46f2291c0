package couriereta.pipeline;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import java.util.List;

/**
 * What one comparison of the orders database with the cache found and did.
 *
 * @param listing the rows that were compared
 * @param active all deliveries in the orders database, which only the minute's run counts; otherwise 0
 * @param badRows of the listing, but at least 1 while another slice may have one
 * @param doubted deliveries that have left the listing, but are kept because so many did at once
 * @param offRoute stops past the limits of their courier's route, which have no ETA for now
 * @param readsChanges whether a {@link PartialRefresh} is worth while until the next run
 */
public record RefreshReport(
        DeliverySource.Listing listing,
        int active,
        int badRows,
        List<Delivery> changed,
        List<String> removedIds,
        int doubted,
        int offRoute,
        int unreadableItems,
        boolean readsChanges) {

    public int written() {
        return changed.size();
    }

    public int removed() {
        return removedIds.size();
    }
}
