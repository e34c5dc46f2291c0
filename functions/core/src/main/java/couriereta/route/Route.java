package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import couriereta.text.Ids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The open stops that the orders database assigns to one courier. {@link StopOrder} says which comes next. */
public record Route(String courierId, List<Delivery> stops) {
    public static final int MOST_STOPS = 500;

    /** At three bytes each, these fit one stored item. Only ids and names of absurd length come near it. */
    private static final int MOST_CHARACTERS = 85_000;

    private static final Comparator<Delivery> SOONEST_FIRST = Comparator.comparing(
                    Delivery::stopSequence, Comparator.nullsLast(Comparator.<Integer>naturalOrder()))
            .thenComparing(Delivery::promise)
            .thenComparing(Delivery::id);

    /** Every courier's route, by {@link Ids#fold}ed id. Stops past the limits are on none, until those before them have finished. */
    public static Map<String, Route> allOf(Collection<Delivery> deliveries) {
        Map<String, List<Delivery>> assigned = new HashMap<>();
        for (Delivery delivery : deliveries) {
            if (delivery.courierId() != null) {
                assigned.computeIfAbsent(Ids.fold(delivery.courierId()), id -> new ArrayList<>())
                        .add(delivery);
            }
        }
        Map<String, Route> routes = new HashMap<>();
        assigned.forEach((courierId, stops) -> routes.put(courierId, new Route(courierId, withinLimits(stops))));
        return routes;
    }

    private static List<Delivery> withinLimits(List<Delivery> stops) {
        stops.sort(SOONEST_FIRST);
        List<Delivery> kept = new ArrayList<>();
        int characters = 0;
        for (Delivery stop : stops) {
            characters += stop.id().length()
                    + stop.zone().length()
                    + stop.client().length()
                    + requireNonNullElse(stop.details().orderId(), "").length();
            if (kept.size() == MOST_STOPS || characters > MOST_CHARACTERS) {
                break;
            }
            kept.add(stop);
        }
        return kept;
    }
}
