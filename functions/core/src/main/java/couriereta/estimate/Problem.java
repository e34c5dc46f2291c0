package couriereta.estimate;

import couriereta.text.Labelled;

/** Something that a person must put right before a row can be trusted. */
public enum Problem implements Labelled {
    /** The destination is outside the service area. */
    BAD_DESTINATION,
    /** Two phones report under the courier's id. */
    TWO_DEVICES,
    /** The phone's clock is steadily fast or slow. */
    CLOCK,
    /** The phone's latest fixes are too vague to use, as indoors. */
    POOR_GPS
}
