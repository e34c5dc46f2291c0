package couriereta.route;

import java.util.List;

/** The orders database. */
public interface DeliverySource {
    /** Every active delivery. A read that cannot be completed throws: there is no partial listing. */
    Listing readAll();

    record Listing(List<Delivery> deliveries, List<BadRow> badRows, List<UnknownValue> unknownValues) {}

    /** A value of an optional column that means nothing to us. The delivery is kept, with the column's default. */
    record UnknownValue(String id, String column, String value) {}

    /** A row that cannot be used. The problem names its column but not its value, so that it can be logged. */
    record BadRow(String id, String problem) {}
}
