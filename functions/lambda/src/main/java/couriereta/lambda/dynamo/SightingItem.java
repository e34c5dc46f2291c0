package couriereta.lambda.dynamo;

import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sighting's attributes, in a row. */
public final class SightingItem {
    static final String COURIER = "driver_id";
    static final String EVENT_TIME = "event_time";
    /** The exact speed and the pace, as big-endian doubles, from which a courier's lost state is rebuilt. */
    static final String MOTION = "motion";

    private static final String LAT = "lat";
    private static final String LON = "lon";

    private SightingItem() {}

    static FlatItem write(Sighting sighting, FlatItem item) {
        double[] pace = PaceCodec.encode(sighting.pace());
        ByteBuffer motion =
                ByteBuffer.allocate((1 + pace.length) * Double.BYTES).putDouble(sighting.speedKmh());
        for (double number : pace) {
            motion.putDouble(number);
        }
        return item.with(EVENT_TIME, sighting.eventTime().toEpochMilli())
                .with(LAT, sighting.position().lat())
                .with(LON, sighting.position().lon())
                .with(MOTION, motion.array());
    }

    public static Sighting read(Item item, @Nullable String deliveryId) {
        DoubleBuffer motion = ByteBuffer.wrap(item.bytes(MOTION)).asDoubleBuffer();
        double speedKmh = RangeCheck.number(motion.get());
        List<Double> pace =
                Stream.generate(motion::get).limit(motion.remaining()).toList();
        Position position = item.position(LAT, LON);
        return new Sighting(
                item.text(COURIER),
                deliveryId,
                item.epochMillis(EVENT_TIME),
                position,
                speedKmh,
                PaceCodec.decode(pace));
    }
}
