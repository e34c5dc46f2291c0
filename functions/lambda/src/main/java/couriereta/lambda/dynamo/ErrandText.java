package couriereta.lambda.dynamo;

import couriereta.estimate.Errand;
import couriereta.geo.Position;
import couriereta.route.Vehicle;
import couriereta.text.Ids;
import couriereta.text.Labelled;
import java.util.Objects;

/** An {@link Errand} as one short attribute, so that a row stays within one write unit. */
final class ErrandText {
    private static final int FIELDS = 6;

    private ErrandText() {}

    static String of(Errand errand) {
        return String.join(
                ",",
                Double.toString(errand.destination().lat()),
                Double.toString(errand.destination().lon()),
                Objects.toString(errand.sequence(), ""),
                Objects.toString(errand.serviceSeconds(), ""),
                errand.vehicle() == null ? "" : errand.vehicle().label(),
                Objects.toString(errand.orderKey(), ""));
    }

    static Errand read(String text) {
        String[] fields = text.split(",", -1);
        if (fields.length < FIELDS) {
            throw new IllegalArgumentException("the errand has " + fields.length + " fields");
        }
        return new Errand(
                new Position(Double.parseDouble(fields[0]), Double.parseDouble(fields[1])),
                fields[2].isEmpty() ? null : Integer.valueOf(fields[2]),
                fields[3].isEmpty() ? null : Long.valueOf(fields[3]),
                fields[4].isEmpty() ? null : Labelled.parse(Vehicle.class, fields[4]),
                Ids.clean(fields[5]));
    }
}
