package couriereta.lambda.dynamo;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.courier.CourierState;
import couriereta.incident.Incident;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import java.time.Instant;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The bytes that DynamoDB bills for what the stores write. */
public final class ItemSizes {
    /** Stands for any time of these years: they all take the same room. */
    public static final Instant SOME_TIME = Instant.parse("2026-01-01T01:01:01.001Z");

    private ItemSizes() {}

    /** As one item. */
    public static int of(CourierState state) {
        return StateItems.whole(state, SOME_TIME).size();
    }

    public static int of(Incident incident) {
        return of(IncidentItem.of(incident).attributes());
    }

    public static int of(Delivery delivery) {
        return of(DeliveryItem.write(delivery).attributes());
    }

    public static int of(RouteIndex index) {
        return RouteIndexCodec.encode(index).toGzip().length;
    }

    public static int of(Route route) {
        return of(DynamoDestinationStore.item(route, SOME_TIME).attributes());
    }

    public static int of(Map<String, AttributeValue> item) {
        int bytes = 0;
        for (Map.Entry<String, AttributeValue> attribute : item.entrySet()) {
            bytes += attribute.getKey().length() + of(attribute.getValue());
        }
        return bytes;
    }

    private static int of(AttributeValue value) {
        return switch (value.type()) {
            case S -> value.s().getBytes(UTF_8).length;
            case N -> value.n().length() / 2 + 2;
            case B -> value.b().asByteBuffer().remaining();
            case L ->
                3 + value.l().stream().mapToInt(element -> 1 + of(element)).sum();
            default -> 1;
        };
    }
}
