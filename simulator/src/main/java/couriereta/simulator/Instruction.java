package couriereta.simulator;

import couriereta.geo.Position;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a dispatcher tells couriers to do.
 *
 * @param routes each courier's stops in their new order. One that is not named keeps its place.
 * @param meeting where those couriers hand a parcel over, if they must
 */
public record Instruction(
        Map<String, List<String>> routes, @Nullable Meeting meeting) {
    /** {@code after} has the stop that each courier makes before it, if there is one. */
    public record Meeting(Position position, Map<String, String> after, Duration handover) {}
}
