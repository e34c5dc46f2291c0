package couriereta.cli.live;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.EarlyForecast;
import couriereta.lambda.telemetry.Metric;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last day's live error and coverage, from the very log lines that CloudWatch would make its metrics of. */
final class AccuracyTally {
    private static final Duration KEPT = Duration.ofDays(1);

    private record Sample(Instant at, double value) {}

    private final Deque<Sample> errors = new ArrayDeque<>();
    private final Deque<Sample> inRange = new ArrayDeque<>();

    /** Takes any line of a function's log. */
    void add(JsonNode line, Instant now) {
        line.path(Metric.FORECAST_ERROR.metricName()).forEach(value -> errors.add(new Sample(now, value.asDouble())));
        line.path(Metric.FORECAST_IN_RANGE.metricName())
                .forEach(value -> inRange.add(new Sample(now, value.asDouble())));
    }

    /** Null if no arrival has been checked lately. */
    @Nullable
    String describe(Instant now) {
        Stream.of(errors, inRange)
                .forEach(samples ->
                        samples.removeIf(sample -> sample.at().plus(KEPT).isBefore(now)));
        if (errors.isEmpty()) {
            return null;
        }
        return "ETAs made %d to %d minutes ahead missed by %s minutes on average%s (%d checked in the last 24 hours)"
                .formatted(
                        EarlyForecast.LEAST_AHEAD.toMinutes(),
                        EarlyForecast.MOST_AHEAD.toMinutes(),
                        Numbers.fixed(meanOf(errors) / 60, 1),
                        inRange.isEmpty()
                                ? ""
                                : ", and " + Math.round(meanOf(inRange)) + "% of arrivals were in their range",
                        errors.size());
    }

    private static double meanOf(Deque<Sample> samples) {
        return samples.stream().mapToDouble(Sample::value).average().orElseThrow();
    }
}
