package couriereta.estimate;

import couriereta.geo.Position;
import java.time.Instant;

/** All that an estimator may know. The promise is left out on purpose. */
public record Leg(Position from, Position to, String zone, Instant departure, double speedKmh, Pace pace) {}
