package couriereta.lambda.dynamo;

import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.lambda.dynamo.proto.StoredPoint;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns a state's times into the small differences from its latest receipt that are stored, and back. */
record StateClock(Instant base) {
    long millis(Instant time) {
        return time.toEpochMilli() - base.toEpochMilli();
    }

    Instant time(long millis) {
        return RangeCheck.time(base.toEpochMilli() + millis);
    }

    long seconds(Instant time) {
        return time.getEpochSecond() - base.getEpochSecond();
    }

    Instant second(long seconds) {
        return RangeCheck.time(1000 * (base.getEpochSecond() + seconds));
    }

    /** Leaves an optional field unset for a null. */
    void set(@Nullable Instant time, LongConsumer field) {
        if (time != null) {
            field.accept(millis(time));
        }
    }

    void setSeconds(@Nullable Instant time, LongConsumer field) {
        if (time != null) {
            field.accept(seconds(time));
        }
    }

    @Nullable
    Instant timeIf(boolean present, long millis) {
        return present ? time(millis) : null;
    }

    StoredPoint.Builder point(Waypoint waypoint) {
        return point(waypoint.position()).setTime(millis(waypoint.eventTime()));
    }

    static StoredPoint.Builder point(Position position) {
        return StoredPoint.newBuilder().setLat(position.lat()).setLon(position.lon());
    }

    Waypoint waypoint(StoredPoint point) {
        return new Waypoint(time(point.getTime()), position(point));
    }

    static Position position(StoredPoint point) {
        return RangeCheck.position(point.getLat(), point.getLon());
    }
}
