package couriereta.estimate;

import java.time.Duration;

/** The time that a leg or a door takes, with the range that holds four in five. */
public record Travel(Duration likely, Duration earliest, Duration latest) {
    static Travel exactly(Duration time) {
        return new Travel(time, time, time);
    }
}
