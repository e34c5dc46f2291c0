package couriereta.estimate;

import couriereta.text.Labelled;

/** Something that a person must put right before a row can be trusted. */
public enum Problem implements Labelled {
    /** The destination is outside the service area. */
    BAD_DESTINATION
}
