package couriereta.route;

import couriereta.text.Labelled;

/** What the courier does at a stop. */
public enum StopType implements Labelled {
    DROPOFF,
    PICKUP
}
