package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The stops that the orders database assigns to one courier. {@link StopOrder} says which comes next. A stand-in's route
 * holds stops that are on no courier's: unassigned ones, and those past a route's limits.
 *
 * @param stops the open ones
 * @param closed those that have left it lately, for the fixes that are yet to be read
 */
public record Route(String courierId, List<Delivery> stops, List<Delivery> closed) {
    public static final int MOST_STOPS = 500;

    private static final int MOST_CLOSED = 250;

    /** At three bytes each, these fit one stored item. Only ids and names of absurd length come near it. */
    private static final int MOST_CHARACTERS = 85_000;

    public Route(String courierId, List<Delivery> stops) {
        this(courierId, stops, List.of());
    }

    /** By sequence, with those that have none last, and then by promise. */
    static int soonestFirst(Delivery one, Delivery other) {
        int order = Long.compare(placeOf(one), placeOf(other));
        order = order != 0 ? order : one.promise().compareTo(other.promise());
        return order != 0 ? order : one.id().compareTo(other.id());
    }

    private static long placeOf(Delivery stop) {
        return stop.stopSequence() == null ? Long.MAX_VALUE : stop.stopSequence();
    }

    public Stream<Delivery> openAndClosed() {
        return Stream.concat(stops.stream(), closed.stream());
    }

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

    /** An owner's stops on as few routes as hold them. The first has the soonest, and those that closed last. */
    public static List<Route> split(String owner, Collection<Delivery> stops) {
        List<Route> routes = new ArrayList<>();
        List<Integer> characters = new ArrayList<>();
        Stream<Delivery> closed = stops.stream()
                .filter(stop -> !stop.isOpen())
                .sorted(Comparator.comparing(Delivery::revision).reversed().thenComparing(Delivery::id));
        for (Delivery stop : Stream.concat(
                        stops.stream().filter(Delivery::isOpen).sorted(Route::soonestFirst), closed)
                .toList()) {
            int size = stop.id().length()
                    + stop.zone().length()
                    + stop.client().length()
                    + requireNonNullElse(stop.details().orderId(), "").length();
            int part = stop.isOpen() ? Math.max(0, routes.size() - 1) : 0;
            while (part < routes.size()
                    && (routes.get(part).isFullFor(stop) || characters.get(part) + size > MOST_CHARACTERS)) {
                part++;
            }
            if (part == routes.size()) {
                routes.add(new Route(holderOf(owner, part), new ArrayList<>(), new ArrayList<>()));
                characters.add(0);
            }
            (stop.isOpen() ? routes.get(part).stops : routes.get(part).closed).add(stop);
            characters.set(part, characters.get(part) + size);
        }
        return routes;
    }

    private boolean isFullFor(Delivery stop) {
        return stop.isOpen() ? stops.size() == MOST_STOPS : closed.size() == MOST_CLOSED;
    }
}
