package couriereta.route;

import couriereta.text.Labelled;

/** How a courier gets about. */
public enum Vehicle implements Labelled {
    VAN,
    CAR,
    MOTORBIKE,
    BIKE,
    FOOT
}
