package couriereta.route;

import couriereta.text.Shard;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The orders database. */
public interface DeliverySource {
    /** Every active delivery. A read that cannot be completed throws: there is no partial listing. */
    Listing readAll();

    /** Null unless the database says when its rows changed. */
    default @Nullable Stamped stamped() {
        return null;
    }

    /** A database with {@code updated_at}, which can be read in parts. */
    interface Stamped {
        int count();

        /** It may leave out a late commit, and the rest of a bulk update. */
        Listing changedSince(Instant time);

        Listing read(Shard slice);

        /** Those of the ids that are not active. */
        Set<String> missing(Set<String> ids);
    }

    record Listing(List<Delivery> deliveries, List<BadRow> badRows, List<UnknownValue> unknownValues) {}

    /** A value of an optional column that means nothing to us. The delivery is kept, with the column's default. */
    record UnknownValue(String id, String column, String value) {}

    /** A row that cannot be used. The problem names its column but not its value, so that it can be logged. */
    record BadRow(String id, String problem) {}
}
