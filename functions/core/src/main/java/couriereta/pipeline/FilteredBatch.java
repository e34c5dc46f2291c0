package couriereta.pipeline;

import couriereta.fix.Fix;
import couriereta.fix.FixFilter;
import couriereta.fix.Reading;
import couriereta.fix.Rejection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A batch after the filter.
 *
 * @param byCourier each courier's readings in order of arrival; rejections too, since they count toward the breaker
 * @param anonymous rejections that name no courier
 * @param deliveryIds the deliveries that the good fixes name
 */
record FilteredBatch(Map<String, List<Reading>> byCourier, List<Rejection> anonymous, Set<String> deliveryIds) {
    static FilteredBatch of(List<Reading> readings, FixFilter filter) {
        FilteredBatch batch = new FilteredBatch(new LinkedHashMap<>(), new ArrayList<>(), new HashSet<>());
        for (Reading raw : readings) {
            batch.add(raw instanceof Fix fix ? filter.check(fix) : raw);
        }
        return batch;
    }

    private void add(Reading reading) {
        if (reading instanceof Fix fix && fix.deliveryId() != null) {
            deliveryIds.add(fix.deliveryId());
        }
        String courierId = reading.courierId();
        if (courierId == null) {
            anonymous.add((Rejection) reading);
        } else {
            byCourier.computeIfAbsent(courierId, id -> new ArrayList<>()).add(reading);
        }
    }
}
