package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * The open stops that the orders database assigns to one courier. {@link StopOrder} says which comes next. A stand-in's route
 * holds stops that are on no courier's: unassigned ones, and those past a route's limits.
 */
public record Route(String courierId, List<Delivery> stops) {
    public static final int MOST_STOPS = 500;

    /** At three bytes each, these fit one stored item. Only ids and names of absurd length come near it. */
    private static final int MOST_CHARACTERS = 85_000;

    private static final Comparator<Delivery> SOONEST_FIRST = Comparator.comparing(
                    Delivery::stopSequence, Comparator.nullsLast(Comparator.<Integer>naturalOrder()))
            .thenComparing(Delivery::promise)
            .thenComparing(Delivery::id);

    /** No courier has such an id, since ids lose the spaces around them. */
    public static String standIn(String name) {
        return " " + name;
    }

    public static boolean isStandIn(String courierId) {
        return courierId.startsWith(" ");
    }

    /** Whose route holds this part of an owner's stops: the owner's own, or past its limits a stand-in's. */
    public static String holderOf(String owner, int part) {
        return part == 0 ? owner : standIn(owner + " " + part + " more");
    }

    /** An owner's stops on as few routes as hold them, the soonest on the first. */
    public static List<Route> split(String owner, Collection<Delivery> stops) {
        List<Route> routes = new ArrayList<>();
        List<Delivery> part = new ArrayList<>();
        int characters = 0;
        for (Delivery stop : stops.stream().sorted(SOONEST_FIRST).toList()) {
            int size = stop.id().length()
                    + stop.zone().length()
                    + stop.client().length()
                    + requireNonNullElse(stop.details().orderId(), "").length();
            if (routes.isEmpty() || part.size() == MOST_STOPS || characters + size > MOST_CHARACTERS) {
                part = new ArrayList<>();
                routes.add(new Route(holderOf(owner, routes.size()), part));
                characters = 0;
            }
            part.add(stop);
            characters += size;
        }
        return routes;
    }
}
