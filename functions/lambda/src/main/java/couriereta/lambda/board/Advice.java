package couriereta.lambda.board;

import static java.util.Objects.requireNonNull;

import couriereta.geo.Position;
import couriereta.rescue.Rescue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Rescue} as the API gives it. */
record Advice(
        String kind,
        String driverId,
        Position position,
        List<String> moved,
        Rescue.@Nullable Meeting meeting,
        Instant arrival,
        boolean inTime,
        @Nullable Long minutesGained,
        List<String> turnLate,
        List<String> saved,
        List<String> route) {

    static Advice of(Rescue rescue) {

        String courierId = rescue.courier().courierId();
        return new Advice(
                rescue.kind().label(),
                courierId,
                rescue.courier().position(),
                rescue.moved(),
                rescue.meeting(),
                rescue.arrival(),
                rescue.inTime(),
                rescue.gain() == null ? null : rescue.gain().plusSeconds(30).toMinutes(),
                rescue.turnLate(),
                rescue.saved(),
                requireNonNull(rescue.routes().get(courierId)));
    }
}
