package couriereta.lambda.board;

import java.time.Duration;
import java.time.Instant;

/** One thing that is wrong with a delivery. The title and the detail read as one sentence. */
record Cause(String code, String title, String detail) {

    /** To the nearest minute, and at least one. */
    static String minutes(Instant from, Instant to) {
        return minutes(Duration.between(from, to));
    }

    static String minutes(Duration time) {
        return Math.max(1, time.plusSeconds(30).toMinutes()) + " min";
    }
}
