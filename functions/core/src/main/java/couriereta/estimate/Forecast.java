package couriereta.estimate;

/**
 * The part of a row that needs a position.
 *
 * @param distanceKm by road, through the stops ahead
 * @param ranged whether the arrival's range says anything
 * @param stopsAhead how many doors come before this one
 */
public record Forecast(Sighting sighting, double distanceKm, Arrival arrival, boolean ranged, int stopsAhead) {}
