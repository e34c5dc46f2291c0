package couriereta.refresh;

import couriereta.advance.Faults;
import couriereta.route.DeliverySource;
import couriereta.route.RouteIndex;
import java.util.List;
import java.util.Set;

/**
 * What one run of refresh found and did.
 *
 * @param index as it now stands
 * @param rows those of the orders database that were read
 * @param holders the couriers and stand-ins whose rows are now out of date
 * @param active the deliveries of the orders database that have been published
 * @param doubted deliveries that have left it, but are kept because so many did at once
 * @param isComplete false if there were more changes than one run takes
 */
public record RefreshReport(
        RouteIndex index,
        List<DeliverySource.Row> rows,
        Set<String> holders,
        int active,
        int written,
        int removed,
        int rowsRemoved,
        int doubted,
        boolean isComplete,
        Faults faults) {}
