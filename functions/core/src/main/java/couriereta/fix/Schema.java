package couriereta.fix;

import couriereta.text.Labelled;

/** The two forms of a fix, each with the names of the fields in which they differ. */
public enum Schema implements Labelled {
    /** The company's own app. */
    V1("lat", "lon", "speed_kmh", 1, "heading", "accuracy_m"),
    /** Partner fleets. */
    V2("latitude", "longitude", "speed_ms", 3.6, "course_degrees", "precision");

    private final String lat;
    private final String lon;
    private final String speed;
    private final double kmhPerSpeedUnit;
    private final String heading;
    private final String accuracy;

    Schema(String lat, String lon, String speed, double kmhPerSpeedUnit, String heading, String accuracy) {
        this.lat = lat;
        this.lon = lon;
        this.speed = speed;
        this.kmhPerSpeedUnit = kmhPerSpeedUnit;
        this.heading = heading;
        this.accuracy = accuracy;
    }

    public String lat() {
        return lat;
    }

    public String lon() {
        return lon;
    }

    public String speed() {
        return speed;
    }

    /** To the metre per hour, so that the conversion's rounding cannot push a speed over the limit. */
    public double toKmh(double reported) {
        return Math.rint(reported * kmhPerSpeedUnit * 1000) / 1000;
    }

    double fromKmh(double speedKmh) {
        return speedKmh / kmhPerSpeedUnit;
    }

    public String heading() {
        return heading;
    }

    public String accuracy() {
        return accuracy;
    }
}
