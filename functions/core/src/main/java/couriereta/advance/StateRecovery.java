package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.Trail;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.route.Delivery;
import couriereta.route.Stop;
import couriereta.route.StopProgress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rebuilds, from the rows, a state that was lost, cannot be read, or does not know a stop. */
record StateRecovery(Advance.Input input) {

    /** Whether the rows show the courier under way to an assigned stop that the state does not know. */
    boolean isTakenUp() {
        for (Delivery stop : input.stops()) {
            if (stop.isOpen()
                    && stop.courierId() != null
                    && rowOf(stop) != null
                    && !input.state().route().isOpen(stop.id())) {
                return true;
            }
        }
        return false;
    }

    List<Sighting> positionsKnown() {
        if (input.state().newest() != null && input.state().lastReceivedAt().isAfter(Instant.EPOCH)) {
            return input.state().sightings();
        }
        Stream<Sighting> shown = input.stops().stream()
                .map(this::rowOf)
                .filter(Objects::nonNull)
                .map(row -> requireNonNull(row.sighting()));
        List<Sighting> known = new ArrayList<>(input.state().sightings());
        shown.max(Comparator.comparing(Sighting::eventTime))
                .filter(fix -> known.isEmpty() || fix.isNewerThan(known.get(0)))
                .ifPresent(fix -> known.add(0, fix));
        return known;
    }

    void restoreClaims(Trail trail) {
        for (Delivery stop : input.stops()) {
            if (stop.courierId() != null) {
                continue;
            }

            EtaRow shown = rowOf(stop);
            // A row from when the stop was assigned names nothing, but no claim may take it back in time.
            if (shown != null && (!shown.stop().assigned() || trail.claimOn(stop.id()) != null || isNamed(stop))) {
                trail.claim(requireNonNull(shown.sighting()).naming(stop.id()));
            }
        }
    }

    StopProgress progressShown(Delivery stop) {
        Stop shown = input.rows().stopShown(stop, rowOf(stop) != null);
        return StopProgress.starting(stop, shown.visit(), shown.attempt());
    }

    private boolean isNamed(Delivery stop) {
        return input.readings().stream()
                .anyMatch(reading -> reading instanceof Fix fix && stop.id().equals(fix.deliveryId()));
    }

    private @Nullable EtaRow rowOf(Delivery stop) {
        return input.rows().shownBy(input.state().courierId(), stop.id());
    }
}
