package couriereta.geo;

/** A point in WGS 84 degrees. */
public record Position(double lat, double lon) {
    private static final double EARTH_RADIUS_KM = 6371;

    /** Of an angle or a sine. Up to here, four terms of a series are as exact as {@link Math}, and far quicker. It is over 100 km. */
    private static final double SMALL = 0.01;

    /** The great-circle distance, by the haversine formula. */
    public double kmTo(Position other) {
        double northward = sin(Math.toRadians(other.lat - lat) / 2);
        double eastward = sin(Math.toRadians(other.lon - lon) / 2);
        double haversine = northward * northward
                + Math.cos(Math.toRadians(lat)) * Math.cos(Math.toRadians(other.lat)) * eastward * eastward;
        return 2 * EARTH_RADIUS_KM * asin(Math.sqrt(Math.min(1, haversine)));
    }

    private static double sin(double x) {
        double square = x * x;
        return Math.abs(x) > SMALL ? Math.sin(x) : x - x * square * (1.0 / 6 - square * (1.0 / 120 - square / 5040));
    }

    private static double asin(double x) {
        double square = x * x;
        return x > SMALL ? Math.asin(x) : x + x * square * (1.0 / 6 + square * (3.0 / 40 + square * 5 / 112));
    }

    public boolean isOnGlobe() {
        return Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
    }

    /** On the globe, and not the (0, 0) that devices and databases use for "no position". */
    public boolean isReal() {
        return isOnGlobe() && (lat != 0 || lon != 0);
    }

    public double metresTo(Position other) {
        return kmTo(other) * 1000;
    }

    public boolean isWithin(double metres, Position other) {
        // Most pairs are told apart by latitude alone, without any trigonometry.
        return Math.toRadians(Math.abs(other.lat - lat)) * EARTH_RADIUS_KM * 1000 <= metres
                && metresTo(other) <= metres;
    }

    /** This share of the way to a point that is near enough for the ground between to be flat. */
    public Position toward(Position other, double share) {
        return new Position(lat + share * (other.lat - lat), lon + share * Math.IEEEremainder(other.lon - lon, 360));
    }

    /** At what share of the straight way to {@code end} a spot is nearest: below 0 or above 1 if it lies beyond either end. */
    public double shareOfWayNearest(Position end, Position spot) {
        double length = metresTo(end);
        double before = metresTo(spot);
        double after = end.metresTo(spot);
        return length == 0 ? 1 : (length * length + before * before - after * after) / (2 * length * length);
    }
}
