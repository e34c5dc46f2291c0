package couriereta.lambda.mapping;

/** A unit of speed or of battery level. */
public enum Unit {
    KMH("km/h", 1),
    METRES_PER_SECOND("m/s", 3.6),
    KNOTS("knots", 1.852),
    MPH("mph", 1.609344),
    PERCENT("percent", 1),
    FRACTION("fraction", 100);

    private final String label;
    private final double factor;

    Unit(String label, double factor) {
        this.label = label;
        this.factor = factor;
    }

    public String label() {
        return label;
    }

    /** To km/h or to percent. */
    public double factor() {
        return factor;
    }
}
