package couriereta.geo;

import java.time.Instant;

/** A place at a time. */
public record Waypoint(Instant eventTime, Position position) {
    /** The speed it takes to be at both. Two fixes at one instant count as a millisecond apart. */
    public double kmhTo(Waypoint other) {
        long millis = Math.abs(other.eventTime.toEpochMilli() - eventTime.toEpochMilli());
        return position.kmTo(other.position) * 3_600_000 / Math.max(1, millis);
    }
}
