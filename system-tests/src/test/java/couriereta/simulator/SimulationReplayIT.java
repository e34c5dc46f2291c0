package couriereta.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.cli.AllCommands;
import couriereta.estimate.Problem;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationReplayIT {
    private static final JsonMapper JSON = new JsonMapper();

    @TempDir
    Path folder;

    @Test
    void replayCountsExactlyWhatTheSimulatorDid() throws IOException {
        JsonNode report = replay(new FleetShape(40, 3, 5, 11), Duration.ofMinutes(10));

        JsonNode truth = JSON.readTree(Simulation.in(folder).counts().toFile());
        assertThat(truth.get("rejected_by_reason").size()).as("kinds of junk").isEqualTo(12);
        assertThat(truth.get("late").asLong()).isPositive();
        assertThat(folder.resolve("out/updates.jsonl"))
                .content(UTF_8)
                .contains(Stream.of(Problem.values())
                        .map(problem -> "\"problem\":\"" + problem.label())
                        .toList());
        assertAgrees(report, truth);
    }

    @Test
    void everyAttemptFinishesWithTheStatusThatTheSimulatorGaveIt() throws IOException {
        replay(new FleetShape(30, 2, 10, 3), Duration.ofMinutes(40), "--until=2026-03-10T11:40:00Z");

        Map<String, String> attempts = new HashMap<>();
        for (String line : Files.readAllLines(folder.resolve("out/notifications.jsonl"))) {
            JsonNode data = JSON.readTree(line).get("data");
            if (data.has("outcome")) {
                attempts.put(
                        data.get("delivery_id").asText() + " "
                                + data.path("attempt").asInt(1),
                        data.get("outcome").asText().replaceAll("on_time|late", "delivered"));
            }
        }
        assertThat(attempts.keySet()).anyMatch(attempt -> attempt.endsWith(" 2"));
        JsonNode truth = JSON.readTree(Simulation.in(folder).counts().toFile()).get("closings");
        assertThat(attempts.values().stream().collect(groupingBy(status -> status, counting())))
                .isEqualTo(truth.propertyStream()
                        .collect(toMap(
                                Map.Entry::getKey, count -> count.getValue().asLong())));
    }

    @Test
    void onlyCouriersWithoutStopsAreIdle() throws IOException {
        JsonNode report = replay(new FleetShape(12, 0.5, 5, 2), Duration.ofMinutes(10));

        JsonNode truth = JSON.readTree(Simulation.in(folder).counts().toFile());
        assertThat(truth.at("/outcomes/idle").asLong()).isPositive();
        assertAgrees(report, truth);
    }

    @Test
    void usualLoadCostsAtMostThreeQuartersOfAWritePerRecord() throws IOException {
        JsonNode report = replay(new FleetShape(30, 1, 5, 1), Duration.ofMinutes(10));

        assertThat(report.get("write_units").asDouble() / report.get("records").asLong())
                .isBetween(0.5, 0.75);
    }

    private static void assertAgrees(JsonNode report, JsonNode truth) {
        assertThat(truth.properties())
                .filteredOn(count -> !count.getKey().equals("closings"))
                .allSatisfy(count -> assertThat(report.get(count.getKey()))
                        .as(count.getKey())
                        .isEqualTo(count.getValue()));
    }

    private JsonNode replay(FleetShape shape, Duration length, String... options) throws IOException {
        Simulation files = Simulation.in(folder);
        files.write(shape, Instant.parse("2026-03-10T11:00:00Z"), length);
        Path out = folder.resolve("out");

        Cli replay = AllCommands.run(Stream.concat(
                        Stream.of(
                                "replay",
                                files.events().toString(),
                                "--deliveries=" + files.deliveries(),
                                "--out=" + out,
                                "--window=15"),
                        Stream.of(options))
                .toArray());

        assertThat(replay.exitCode()).as(replay.err()).isZero();
        return JSON.readTree(out.resolve("report.json").toFile());
    }
}
