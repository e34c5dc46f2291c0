package couriereta.estimate;

import java.time.Duration;

/** The road distance of a leg and the time it takes, with the range that holds four legs in five. */
public record Travel(double distanceKm, Duration likely, Duration earliest, Duration latest) {}
