package couriereta.lambda.dynamo;

import couriereta.estimate.OrderTerms;
import couriereta.geo.Position;
import couriereta.route.Vehicle;
import couriereta.text.Ids;
import couriereta.text.Labelled;
import java.util.Objects;

/** An {@link OrderTerms} as one short attribute, so that a row stays within one write unit. */
final class OrderTermsText {
    private static final int FIELDS = 6;

    private OrderTermsText() {}

    static String of(OrderTerms terms) {
        return String.join(
                ",",
                Double.toString(terms.destination().lat()),
                Double.toString(terms.destination().lon()),
                Objects.toString(terms.sequence(), ""),
                Objects.toString(terms.serviceSeconds(), ""),
                terms.vehicle() == null ? "" : terms.vehicle().label(),
                Objects.toString(terms.orderKey(), ""));
    }

    static OrderTerms read(String text) {
        String[] fields = text.split(",", -1);
        if (fields.length < FIELDS) {
            throw new IllegalArgumentException("the errand has " + fields.length + " fields");
        }
        return new OrderTerms(
                new Position(Double.parseDouble(fields[0]), Double.parseDouble(fields[1])),
                fields[2].isEmpty() ? null : Integer.valueOf(fields[2]),
                fields[3].isEmpty() ? null : Long.valueOf(fields[3]),
                fields[4].isEmpty() ? null : Labelled.parse(Vehicle.class, fields[4]),
                Ids.clean(fields[5]));
    }
}
