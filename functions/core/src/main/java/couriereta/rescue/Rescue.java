package couriereta.rescue;

import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.text.Labelled;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do about a late stop.
 *
 * @param courier who makes the stop afterwards
 * @param moved the stops that change place or hands: the late one, and those of its order that go with it
 * @param gain null if the stop had no ETA
 * @param turnLate the other stops that were expected in time, and no longer are
 * @param saved the other stops that were expected late, and no longer are
 * @param routes the new order of each courier's stops, without the meeting
 * @param lateChange in the number of stops that are expected to be late, counting each by its probability
 */
public record Rescue(
        Kind kind,
        Sighting courier,
        List<String> moved,
        @Nullable Meeting meeting,
        Instant arrival,
        boolean inTime,
        @Nullable Duration gain,
        List<String> turnLate,
        List<String> saved,
        Map<String, List<String>> routes,
        double lateChange) {
    public enum Kind implements Labelled {
        /** The courier makes their own stops in another order. */
        REORDER,
        /** Another courier takes the order over, from its pickup on. */
        PICKUP,
        /** Another courier gets the parcel from the one who holds it. */
        MEET,
        /** Nobody holds the parcel, and no pickup says where it is. */
        ASSIGN
    }

    /**
     * Where and when a parcel changes hands.
     *
     * @param holderAfter the stop at whose door they meet, once it is made; null where the holder is now
     * @param helperAfter the helper's last stop before it, if any
     */
    public record Meeting(
            Position position,
            Instant at,
            @Nullable String holderAfter,
            @Nullable String helperAfter) {
        /** For finding each other, and the parcel. */
        public static final Duration HANDOVER = Duration.ofMinutes(2);
    }
}
