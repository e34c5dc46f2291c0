package couriereta.simulator;

import java.util.random.RandomGenerator;

/** A place, in metres from the Puerta del Sol. A city is small enough to be flat. */
record Point(double eastM, double northM) {
    private static final double ORIGIN_LAT = 40.4169;
    private static final double ORIGIN_LON = -3.7035;
    private static final double METRES_PER_DEGREE_LAT = 111_195;
    private static final double METRES_PER_DEGREE_LON = METRES_PER_DEGREE_LAT * Math.cos(Math.toRadians(ORIGIN_LAT));

    static Point at(double lat, double lon) {
        return new Point((lon - ORIGIN_LON) * METRES_PER_DEGREE_LON, (lat - ORIGIN_LAT) * METRES_PER_DEGREE_LAT);
    }

    double lat() {
        return sixDecimals(ORIGIN_LAT + northM / METRES_PER_DEGREE_LAT);
    }

    double lon() {
        return sixDecimals(ORIGIN_LON + eastM / METRES_PER_DEGREE_LON);
    }

    /** A negative distance goes the opposite way. */
    Point moved(double metres, double bearingDegrees) {
        double bearing = Math.toRadians(bearingDegrees);
        return new Point(eastM + metres * Math.sin(bearing), northM + metres * Math.cos(bearing));
    }

    Point anyWithin(double radiusM, RandomGenerator random) {
        return moved(radiusM * Math.sqrt(random.nextDouble()), random.nextDouble(360));
    }

    double metresTo(Point other) {
        return Math.hypot(other.eastM - eastM, other.northM - northM);
    }

    /** Degrees clockwise from north, from 0 up to 360. */
    double bearingTo(Point other) {
        return (Math.toDegrees(Math.atan2(other.eastM - eastM, other.northM - northM)) + 360) % 360;
    }

    private static double sixDecimals(double degrees) {
        return Math.round(degrees * 1e6) / 1e6;
    }
}
