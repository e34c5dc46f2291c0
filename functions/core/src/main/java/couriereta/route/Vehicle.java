package couriereta.route;

import couriereta.text.Labelled;

/** How a courier gets about. */
public enum Vehicle implements Labelled {
    VAN(25),
    CAR(27),
    MOTORBIKE(30),
    BIKE(15),
    FOOT(4.8);

    private final double usualKmh;

    Vehicle(double usualKmh) {
        this.usualKmh = usualKmh;
    }

    /** While under way in a town. */
    public double usualKmh() {
        return usualKmh;
    }

    /** Traffic sets the pace of the others. */
    public boolean setsItsOwnPace() {
        return this == BIKE || this == FOOT;
    }
}
