package couriereta.route;

import couriereta.geo.ServiceArea;
import java.time.Duration;

/**
 * The settings of routes and visits.
 *
 * @param area a destination outside it is taken for a bad geocode
 * @param arrivalRadiusM a courier has arrived who stays this near to a door,
 * @param arrivalStay for this long,
 * @param arrivalSpeedKmh slower than this
 * @param sameDoorM stops this close together are one door
 * @param keepClosedFor how long a stop that has left the route is remembered, in case it comes back
 */
public record RouteRules(
        ServiceArea area,
        double arrivalRadiusM,
        Duration arrivalStay,
        double arrivalSpeedKmh,
        double sameDoorM,
        Duration keepClosedFor) {

    public boolean isReachable(Delivery stop) {
        return area.contains(stop.destination());
    }
}
