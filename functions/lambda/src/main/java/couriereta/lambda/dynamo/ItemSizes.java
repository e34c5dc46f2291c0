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

    public static int of(FlatItem item) {
        int bytes = 0;
        for (FlatItem.Attribute attribute : item.attributes()) {
            bytes += attribute.name().length()
                    + switch (attribute.type()) {
                        case TEXT -> ofText(attribute.value());
                        case NUMBER -> ofNumber(attribute.value());
                        case FLAG -> 1;
                    };
        }
        for (Map.Entry<String, byte[]> binary : item.binaries().entrySet()) {
            bytes += binary.getKey().length() + binary.getValue().length;
        }
        return bytes;
    }

    private static int ofText(String text) {
        return text.getBytes(UTF_8).length;
    }

    private static int ofNumber(String number) {
        return number.length() / 2 + 2;
    }

    private static int of(AttributeValue value) {
        return switch (value.type()) {
            case S -> ofText(value.s());
            case N -> ofNumber(value.n());
            case B -> value.b().asByteBuffer().remaining();
            case L ->
                3 + value.l().stream().mapToInt(element -> 1 + of(element)).sum();
            default -> 1;
        };
    }
}
