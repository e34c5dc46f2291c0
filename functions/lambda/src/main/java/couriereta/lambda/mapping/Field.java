package couriereta.lambda.mapping;

import couriereta.text.Labelled;
import java.util.List;

/** What a schema can say where to find. The labels are a mapping file's keys. */
public enum Field implements Labelled {
    DRIVER_ID,
    TIMESTAMP,
    LAT,
    LON,
    DELIVERY_ID,
    SPEED(Unit.KMH, Unit.METRES_PER_SECOND, Unit.KNOTS, Unit.MPH),
    HEADING,
    ACCURACY,
    BATTERY(Unit.PERCENT, Unit.FRACTION);

    public static final List<Field> REQUIRED = List.of(DRIVER_ID, TIMESTAMP, LAT, LON);

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<Unit> units;

    Field(Unit... units) {
        this.units = List.of(units);
    }

    /** The default first; none for a field that has only one. */
    public List<Unit> units() {
        return units;
    }

    /** Whether every digit counts, even where it comes as a number. */
    public boolean isText() {
        return this == DRIVER_ID || this == DELIVERY_ID || this == TIMESTAMP;
    }
}
