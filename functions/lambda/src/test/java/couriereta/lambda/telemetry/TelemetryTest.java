package couriereta.lambda.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.estimate.RiskLevel;
import couriereta.memory.ManualClock;
import couriereta.notify.ForecastCheck;
import couriereta.testing.Samples;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TelemetryTest {
    private final List<String> lines = new ArrayList<>();
    private final Telemetry telemetry =
            new Telemetry("watch", "dev", "request", new ManualClock(Samples.NOON), lines::add);

    @Test
    void metricIsEmbeddedWithItsDimensionsAtTheRoot() throws IOException {
        telemetry.publish(Metric.DELIVERIES_BY_LEVEL, RiskLevel.CRITICAL, 0);

        assertThat(json(lines.get(0))).isEqualTo(json("""
                {"timestamp":"2026-05-05T12:00:00Z","level":"INFO","message":"DeliveriesByLevel","function":"watch",
                 "requestId":"request","Stage":"dev","Level":"critical","DeliveriesByLevel":0,
                 "_aws":{"Timestamp":1777982400000,"CloudWatchMetrics":[{"Namespace":"CourierEta",
                   "Dimensions":[["Stage","Level"]],"Metrics":[{"Name":"DeliveriesByLevel","Unit":"Count"}]}]}}"""));
    }

    @Test
    void manyDelaysAreThinnedToTheirPercentiles() throws IOException {
        telemetry.publishSpread(Metric.FIX_TO_ROW_DELAY, List.of());
        telemetry.publishSpread(
                Metric.FIX_TO_ROW_DELAY,
                IntStream.range(0, 1000)
                        .mapToObj(n -> Duration.ofSeconds(1000 - n))
                        .toList());

        assertThat(lines).hasSize(1);
        assertThat(json(lines.get(0)).get("FixToRowDelay"))
                .extracting(JsonNode::asInt)
                .hasSize(100)
                .startsWith(10, 20)
                .endsWith(990, 1000);
    }

    @Test
    void everyCheckIsPublishedAndOnlyThoseWithARangeCountTowardItsCoverage() throws IOException {
        List<ForecastCheck> checks =
                new ArrayList<>(Collections.nCopies(120, new ForecastCheck(Duration.ofSeconds(30), true, true)));
        checks.add(new ForecastCheck(Duration.ofMinutes(10), false, false));
        checks.add(new ForecastCheck(Duration.ofSeconds(90), null, false));

        telemetry.publishChecks(List.of());
        telemetry.publishChecks(checks);

        List<String> told = new ArrayList<>();
        for (String text : lines) {
            JsonNode line = json(text);
            JsonNode values = line.get(line.get("message").asText());
            told.add("%s %s: %d, the last %d"
                    .formatted(
                            line.get("message").asText(),
                            line.path("Model").asText("-"),
                            values.size(),
                            values.get(values.size() - 1).asInt()));
        }
        assertThat(told)
                .containsExactly(
                        "ForecastError -: 100, the last 30",
                        "ForecastError -: 22, the last 90",
                        "ForecastInRange yes: 100, the last 100",
                        "ForecastInRange yes: 20, the last 100",
                        "ForecastInRange no: 1, the last 0");
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    @Test
    void bugThatSeveralCouriersMetIsLoggedOnceAsAnError() {
        telemetry.logBugs(List.of("java.lang.ArithmeticException at here", "java.lang.ArithmeticException at here"));

        assertThat(lines)
                .singleElement()
                .asString()
                .contains("\"level\":\"ERROR\"", "internal error", "ArithmeticException at here");
    }
}
