package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Vehicle;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** All that an estimator may know. The promise is left out on purpose. */
public record Leg(
        Position from,
        Position to,
        String zone,
        Instant departure,
        double speedKmh,
        Pace pace,
        @Nullable Vehicle vehicle) {}
