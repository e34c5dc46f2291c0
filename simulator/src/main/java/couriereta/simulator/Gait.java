package couriereta.simulator;

import couriereta.route.Vehicle;
import java.util.random.RandomGenerator;

/**
 * How a vehicle gets about the city.
 *
 * @param jammedRides the share of rides that crawl in traffic
 * @param reachM the radius of the patch that a courier serves
 */
record Gait(double slowestKmh, double fastestKmh, double jammedRides, double reachM) {
    static Gait of(Vehicle vehicle) {
        return switch (vehicle) {
            case VAN -> new Gait(24, 38, 0.06, District.REACH_M);
            case CAR -> new Gait(27, 42, 0.06, District.REACH_M);
            case MOTORBIKE -> new Gait(30, 45, 0.02, District.REACH_M);
            case BIKE -> new Gait(13, 20, 0, 800);
            case FOOT -> new Gait(4.2, 5.6, 0, 350);
        };
    }

    /** The speed between the lights, for one ride. */
    double anyCruiseKmh(RandomGenerator random) {
        return random.nextDouble() < jammedRides ? random.nextDouble(8, 13) : random.nextDouble(slowestKmh, fastestKmh);
    }
}
