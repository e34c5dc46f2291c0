package couriereta.estimate;

import java.time.Duration;

/** The time that a leg or a door takes, with the range that holds four in five. */
public record Travel(Duration likely, Duration earliest, Duration latest) {
    static Travel exactly(Duration time) {
        return new Travel(time, time, time);
    }

    Travel plus(Duration time) {
        return time.isZero() ? this : new Travel(likely.plus(time), earliest.plus(time), latest.plus(time));
    }
}
