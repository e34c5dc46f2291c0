package couriereta.estimate;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of a row that needs a position.
 *
 * @param distanceKm by road, through the stops ahead
 * @param ranged whether the arrival's range says anything
 * @param stopsAhead how many doors come before this one
 * @param currentStop the first of those
 * @param standingSince the start of a standstill that is not at a door
 * @param model the id of the model that made it; null if none did
 */
public record Forecast(
        Sighting sighting,
        double distanceKm,
        Arrival arrival,
        boolean ranged,
        int stopsAhead,
        @Nullable String currentStop,
        @Nullable Instant standingSince,
        @Nullable String model) {
    /** A row from so many doors ahead on is not written because the courier has made a door, or has halted. */
    public static final int FAR_DOORS = 5;

    public Forecast(
            Sighting sighting,
            double distanceKm,
            Arrival arrival,
            boolean ranged,
            int stopsAhead,
            @Nullable String currentStop,
            @Nullable Instant standingSince) {
        this(sighting, distanceKm, arrival, ranged, stopsAhead, currentStop, standingSince, null);
    }

    Forecast madeBy(String id) {
        return new Forecast(sighting, distanceKm, arrival, ranged, stopsAhead, currentStop, standingSince, id);
    }

    public boolean isFar() {
        return stopsAhead >= FAR_DOORS;
    }
}
