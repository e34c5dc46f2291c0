package couriereta.testing;

import couriereta.estimate.Pace;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Schema;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** The values that tests start from. Times are seconds after {@link #NOON}. */
public final class Samples {
    public static final Instant NOON = Instant.parse("2026-05-05T12:00:00Z");
    /** 0.018 degrees south of the door: 2.0015 km, which is 2.8021 by road. */
    public static final Position START = new Position(40.400, -3.7);

    public static final Schema SCHEMA = new Schema("v1", "lat", "lon", "speed_kmh", 1, "accuracy_m", "battery_pct");

    public static final Position DOOR = new Position(40.418, -3.7);
    /** From the start to the door at 24 km/h, by the classic estimator. */
    public static final double TRAVEL_SECONDS = 420.317;

    private Samples() {}

    public static Instant at(double seconds) {
        return NOON.plusMillis(Math.round(seconds * 1000));
    }

    public static Position northOfStart(double metres) {
        return new Position(START.lat() + Math.toDegrees(metres / 6_371_000), START.lon());
    }

    /** The classic estimator, whose figures can be worked out by hand, and these variables: name, value, name, ... */
    public static Map<String, String> classic(String... variables) {
        Map<String, String> environment = new HashMap<>(Map.of("ETA_ESTIMATOR", "classic"));
        for (int at = 0; at < variables.length; at += 2) {
            environment.put(variables[at], variables[at + 1]);
        }
        return environment;
    }

    public static Delivery delivery(String id, double promiseSeconds) {
        return new Delivery(id, DOOR, at(promiseSeconds), "centro", "bakery", null, null);
    }

    public static Delivery stop(String id, Position door, double promiseSeconds, String courierId, Integer sequence) {
        return new Delivery(id, door, at(promiseSeconds), "centro", "bakery", courierId, sequence);
    }

    public static Receipt receipt(int partition, long offset, Instant receivedAt) {
        return new Receipt(
                "driver.location",
                new RecordPosition(partition, offset, 0),
                receivedAt,
                receivedAt,
                ByteBuffer.allocate(0));
    }

    public static Fix fix(
            Receipt receipt,
            String courierId,
            String deliveryId,
            Instant eventTime,
            Position position,
            Double speedKmh) {
        return new Fix(receipt, SCHEMA, courierId, deliveryId, eventTime, position, speedKmh, null, null, null);
    }

    public static Sighting sighting(String courierId, String deliveryId, double seconds) {
        return new Sighting(courierId, deliveryId, at(seconds), START, 24, Pace.start(START, 24.0));
    }
}
