package couriereta.watch;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whose phone each stop of the stand-ins follows: an unassigned one follows the phone that named it last.
 *
 * @param byCourier the deliveries that each courier answers for
 * @param unattended those that nobody does
 * @param problems of the phones whose fixes are all rejected, by the folded id that they name
 */
record Claims(Map<String, Set<String>> byCourier, List<Delivery> unattended, Map<String, Problem> problems) {

    /** A fix from before {@code horizon} gives no delivery to a courier, though a row keeps the one that it has. */
    static Claims of(
            List<Delivery> stops,
            Found<EtaRow> rows,
            Collection<CourierState> states,
            Instant horizon,
            Function<CourierState, @Nullable Problem> problemOf) {
        Map<String, Delivery> left = new TreeMap<>();
        Map<String, Delivery> unassigned = new HashMap<>();
        stops.forEach(stop -> left.put(stop.id(), stop));
        stops.stream()
                .filter(stop -> stop.courierId() == null)
                .forEach(stop -> unassigned.put(Ids.fold(stop.id()), stop));

        Stream<Sighting> shown =
                rows.items().values().stream().map(EtaRow::sighting).filter(Objects::nonNull);
        Stream<Sighting> remembered = states.stream()
                .flatMap(state -> state.sightings().stream())
                .filter(fix -> !fix.eventTime().isBefore(horizon))
                .sorted(Comparator.comparing(Sighting::courierId));
        Map<String, Sighting> newest = new TreeMap<>();
        Stream.concat(shown, remembered).forEach(fix -> {
            Delivery stop = fix.deliveryId() == null ? null : unassigned.get(Ids.fold(fix.deliveryId()));
            if (stop != null) {
                newest.merge(stop.id(), fix, (old, fresh) -> fresh.isNewerThan(old) ? fresh : old);
            }
        });
        Map<String, Set<String>> byCourier = new HashMap<>();
        newest.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(Sighting::eventTime).reversed()))
                .forEach(claim -> {
                    Set<String> own =
                            byCourier.computeIfAbsent(Ids.fold(claim.getValue().courierId()), id -> new HashSet<>());
                    if (own.size() < Route.MOST_STOPS) {
                        own.add(claim.getKey());
                        left.remove(claim.getKey());
                    }
                });

        Map<String, Problem> problems = new HashMap<>();
        for (CourierState state : states) {
            String named = state.phone().lastNamed();
            Problem problem = problemOf.apply(state);
            if (named != null && problem != null) {
                problems.merge(Ids.fold(named), problem, BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return new Claims(byCourier, List.copyOf(left.values()), problems);
    }

    @Nullable
    Problem problemOf(Delivery stop) {
        return stop.courierId() == null ? problems.get(Ids.fold(stop.id())) : null;
    }
}
