package couriereta.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.cli.AllCommands;
import couriereta.route.Closing;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A day of four vans, with each kind of phone. The second breaks down, and the fourth is slow. */
class ParcelDayReplayIT {
    private static final JsonMapper JSON = new JsonMapper();
    private static final FleetShape VANS = new FleetShape(FleetKind.PARCELS, 4, 80, 10, 1);
    private static final Instant MIDNIGHT = Instant.parse("2026-03-10T00:00:00Z");
    private static final Instant END = MIDNIGHT.plus(Duration.ofHours(20));

    /** An arrival this near to the promise may be judged either way. */
    private static final Duration TOO_CLOSE = Duration.ofMinutes(3);

    private record Attempt(Order order, Instant arrival) {}

    private static final Map<String, Attempt> TRUTH = new HashMap<>();
    private static final List<JsonNode> EVENTS = new ArrayList<>();

    @TempDir
    static Path folder;

    @BeforeAll
    static void replayTheDay() throws IOException {
        Simulation files = Simulation.in(folder);
        files.write(VANS, MIDNIGHT, Duration.between(MIDNIGHT, END));
        Cli replay = AllCommands.run(
                "replay",
                files.events().toString(),
                "--deliveries=" + files.deliveries(),
                "--out=" + folder.resolve("out"),
                "--until=" + END);
        assertThat(replay.exitCode()).as(replay.err()).isZero();
        for (String line : Files.readAllLines(folder.resolve("out/notifications.jsonl"))) {
            EVENTS.add(JSON.readTree(line));
        }

        var fleet = new Fleet(VANS, MIDNIGHT);
        for (Instant now = MIDNIGHT; !now.isAfter(END); now = now.plusSeconds(60)) {
            Map<String, Instant> arrivals = fleet.trueArrivals();
            for (Order order : fleet.advanceTo(now).closed()) {
                String id = order.deliveryId();
                TRUTH.put(
                        id + (TRUTH.containsKey(id + " 1") ? " 2" : " 1"),
                        new Attempt(order, arrivals.getOrDefault(id, now)));
            }
        }
    }

    @Test
    void everyFixIsCountedAsTheSimulatorMeantIt() throws IOException {
        JsonNode report = JSON.readTree(folder.resolve("out/report.json").toFile());

        assertThat(JSON.readTree(Simulation.in(folder).counts().toFile()).properties())
                .filteredOn(count -> !count.getKey().equals("closings"))
                .allSatisfy(count -> assertThat(report.get(count.getKey()))
                        .as(count.getKey())
                        .isEqualTo(count.getValue()));
    }

    @Test
    void everyAttemptFinishesAsItReallyDid() {
        Map<String, String> outcomes = new HashMap<>();
        dataOf("finished")
                .forEach(data -> outcomes.put(
                        data.get("delivery_id").asText() + " "
                                + data.path("attempt").asInt(1),
                        data.get("outcome").asText()));

        assertThat(outcomes).containsOnlyKeys(TRUTH.keySet()).containsValues("on_time", "late", "failed", "cancelled");
        assertThat(outcomes.keySet()).anyMatch(attempt -> attempt.endsWith(" 2"));
        // No fix tells a breakdown within the arrival radius of the next door from an arrival there.
        assertThat(TRUTH.keySet())
                .filteredOn(attempt -> !fairOutcomes(TRUTH.get(attempt)).contains(outcomes.get(attempt)))
                .hasSizeLessThan(2)
                .allMatch(attempt -> attempt.startsWith("PCL-0002") && "on_time".equals(outcomes.get(attempt)));
    }

    @Test
    void theVansInTroubleHaveAnIncidentBeforeTheirFirstBrokenPromise() {
        for (String van : List.of("DRV-0002", "DRV-0004")) {
            Instant firstBroken = TRUTH.values().stream()
                    .filter(attempt -> attempt.order().driverId().equals(van)
                            && fairOutcomes(attempt).equals(List.of("late")))
                    .map(attempt -> attempt.order().promisedEta())
                    .min(Instant::compareTo)
                    .orElseThrow();
            assertThat(EVENTS)
                    .as(van)
                    .anyMatch(event -> event.get("type").asText().endsWith(".incident_opened")
                            && event.get("subject").asText().equals(van)
                            && Instant.parse(event.get("time").asText()).isBefore(firstBroken));
        }
    }

    @Test
    void tomorrowsParcelsArePlannedAndRaiseNothing() throws IOException {
        List<String> rows = Files.readAllLines(folder.resolve("out/etas.jsonl"));

        assertThat(rows).hasSizeGreaterThan(240).allMatch(row -> row.contains("\"planned\":true"));
        assertThat(EVENTS).noneMatch(event -> event.get("subject").asText().matches("PCL-\\d+-02-\\d+"));
    }

    private static List<String> fairOutcomes(Attempt attempt) {
        if (attempt.order().status() != Closing.Kind.DELIVERED) {
            return List.of(attempt.order().status().label());
        }
        Duration over = Duration.between(attempt.order().promisedEta(), attempt.arrival());
        return over.abs().compareTo(TOO_CLOSE) < 0
                ? List.of("on_time", "late")
                : List.of(over.isNegative() ? "on_time" : "late");
    }

    private static List<JsonNode> dataOf(String type) {
        return EVENTS.stream()
                .filter(event -> event.get("type").asText().endsWith("." + type))
                .map(event -> event.get("data"))
                .toList();
    }
}
