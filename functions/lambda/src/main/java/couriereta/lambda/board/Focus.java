package couriereta.lambda.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.text.Ids;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of a large fleet that a screen asks about. A small fleet is read whole, whatever the focus.
 *
 * @param zones whose worst deliveries are read; none for all zones
 * @param id of a delivery or a courier that is read instead
 */
record Focus(Set<String> zones, @Nullable String id) {
    static final Focus ALL = new Focus(Set.of(), null);

    /** Each is a query. */
    private static final int MOST_ZONES = 50;

    /** DynamoDB's limit for a key. */
    private static final int MOST_ZONE_BYTES = 2048;

    static Focus of(Set<String> zones) {
        if (zones.size() > MOST_ZONES
                || zones.stream().anyMatch(zone -> zone.getBytes(UTF_8).length > MOST_ZONE_BYTES)) {
            throw new Refusal(400, "In a fleet of this size, name at most " + MOST_ZONES + " zones that exist.");
        }
        return new Focus(zones, null);
    }

    static Focus on(String text) {
        String id = Ids.clean(text);
        return id == null || Ids.isTooLong(id) || !Ids.isPrintable(id) ? ALL : new Focus(Set.of(), id);
    }
}
