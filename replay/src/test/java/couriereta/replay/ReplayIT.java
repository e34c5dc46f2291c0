package couriereta.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Path events;
    private Path deliveries;
    private Path out;

    @BeforeEach
    void writeInputs() throws IOException {
        out = folder.resolve("it's [the] out*");
        deliveries = Files.writeString(folder.resolve("deliveries.csv"), """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,delivered_at,status
                open,40.40,-3.71,2026-03-10T13:00:00Z,centro,shop,,
                punctual,40.40,-3.71,2026-03-10T12:01:00Z,centro,shop,2026-03-10T12:01:00Z,delivered
                tardy,40.40,-3.71,2026-03-10T11:55:00Z,centro,shop,2026-03-10T12:01:00Z,delivered
                overdue,40.40,-3.71,2026-03-10T11:50:00Z,sur,shop,,
                yesterday,40.40,-3.71,2026-03-09T11:00:00Z,sur,shop,2026-03-09T12:00:00Z,
                """);
        events = Files.write(
                folder.resolve("events.jsonl"),
                List.of(
                        fix("12:00:00", 20),
                        fix("12:00:00", 20),
                        "not json",
                        fix("12:00:50", 20),
                        "[" + fix("12:00:55", 300) + "," + fix("12:00:56", 20) + "," + fix("12:00:57", 400) + "]",
                        fix("11:59:57", 20)));
    }

    @Test
    void theResultsTellOneStory() throws Exception {
        Cli replay = replay(events, out, "--until", "2026-03-10 12:02");

        assertThat(replay.exitCode()).as(replay.err()).isZero();
        JsonNode report = JSON.readTree(out.resolve("report.json").toFile());
        assertThat(report.get("records").asInt()).isEqualTo(6);
        assertThat(report.get("outcomes"))
                .hasToString("{\"accepted\":4,\"duplicate\":1,\"idle\":0,\"rejected\":3,\"ignored\":0,\"empty\":0}");
        assertThat(report.get("late").asInt()).isEqualTo(1);
        assertThat(report.get("watermark_seconds_for_p99").asInt()).isEqualTo(60);
        assertThat(report.get("on_time_share").asDouble()).isEqualTo(0.5);
        assertThat(report.get("with_eta_share").asDouble()).isEqualTo(0.25);
        assertThat(report.get("no_eta").asInt())
                .as("a finished one has its verdict, with an ETA or without")
                .isZero();
        assertThat(historyRows()).isEqualTo(4);
        assertThat(lines("quarantine.jsonl")).hasSize(3);
        assertThat(lines("etas.jsonl"))
                .map(row -> row.get("delivery_id").asText())
                .containsExactly("open", "overdue");
        assertThat(lines("updates.jsonl").get(0).get("signal").asText())
                .as("no row comes before the first batch")
                .isEqualTo("live");
        assertThat(lines("updates.jsonl")).containsAll(lines("etas.jsonl"));
        assertThat(lines("updates.jsonl"))
                .map(row -> row.get("calculated_at").asText())
                .isSorted();
        assertThat(replay.out()).containsSubsequence("Worst", "12.0 min", "overdue", "6.0 min", "tardy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "services"})
    void finishedDeliveriesCountAsInTheReport(String engine) throws IOException {
        Files.writeString(deliveries, """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,stop_type,status,created_at,delivered_at
                made,40.4,-3.71,2026-03-10T12:02Z,z,c,,delivered,,2026-03-10T12:01:50Z
                again,40.4,-3.71,2026-03-10T12:02Z,z,c,,failed,,2026-03-10T12:01:50Z
                again,40.4,-3.71,2026-03-10T12:02Z,z,c,,delivered,2026-03-10T12:03Z,2026-03-10T12:05Z
                no,40.4,-3.71,2026-03-10T12:02Z,z,c,,failed,,2026-03-10T12:01:50Z
                off,40.4,-3.71,2026-03-10T12:02Z,z,c,,cancelled,,2026-03-10T12:01:50Z
                gone,40.4,-3.71,2026-03-10T12:02Z,z,c,,,,2026-03-10T12:01:50Z
                fetch,40.4,-3.71,2026-03-10T12:01Z,z,c,pickup,delivered,,2026-03-10T12:01:50Z
                """);

        Cli replay = replay(events, out, "--until=2026-03-10T12:15Z", "--engine=" + engine);

        JsonNode report = JSON.readTree(out.resolve("report.json").toFile());
        assertThat(Stream.of(
                                "deliveries",
                                "on_time_share",
                                "failed",
                                "cancelled",
                                "unknown",
                                "pickups",
                                "pickups_on_time")
                        .map(key -> report.required(key).asDouble()))
                .containsExactly(2.0, 0.5, 1.0, 1.0, 1.0, 1.0, 0.0);
        assertThat(replay.out())
                .contains("1 failed, 1 cancelled, 1 unknown")
                .containsSubsequence("Worst", "3.0 min", "again")
                .doesNotContain("fetch");
        assertThat(lines("updates.jsonl"))
                .as("the row that ends a stop is not one that dispatchers saw")
                .filteredOn(row -> row.get("delivery_id").asText().equals("made"))
                .isNotEmpty()
                .allMatch(row -> row.get("calculated_at").asText().compareTo("2026-03-10T12:01:50") < 0);
    }

    @Test
    void quarantineLinesWithoutAPayloadAreSkippedAndNamed() throws IOException {
        String withheld =
                "{\"reason\":\"poor_accuracy\",\"driver_id\":\"home\",\"topic\":\"gps\",\"partition\":0,\"offset\":6,\"ts\":1773144000000}\n";
        Files.writeString(events, withheld);

        for (Cli alone : List.of(replay(events, out), Cli.run("check", events, "--deliveries", deliveries))) {
            assertThat(alone.exitCode()).as(alone.err()).isZero();
            assertThat(alone.err()).contains("skipped 1 quarantine line without a payload");
        }

        Files.writeString(events, withheld + withheld.replace("6,", "7,\"payload\":\"junk\",") + withheld);
        assertThat(replay(events, out).err()).contains("skipped 2 quarantine lines");
        assertThat(JSON.readTree(out.resolve("report.json").toFile())
                        .get("records")
                        .asInt())
                .isOne();
    }

    @Test
    void aSecondReplayTakesTheQuarantineAndReplacesOnlyTheResults() throws Exception {
        replay(events, out);
        Path notes = Files.writeString(out.resolve("history/delivery_date=2026-03-10/notes.txt"), "mine");
        Path quarantine = out.resolve("quarantine.jsonl");

        assertThat(replay(quarantine, out).err()).contains("would replace the input");
        assertThat(replay(Files.copy(quarantine, folder.resolve("rejected")), out)
                        .exitCode())
                .isZero();

        assertThat(JSON.readTree(out.resolve("report.json").toFile()).get("rejected_by_reason"))
                .hasToString("{\"impossible_speed\":2,\"malformed\":1}");
        assertThat(notes.getParent().toFile().list()).containsExactly("notes.txt");
    }

    @Test
    void somebodyElsesFileIsNeverReplaced() throws IOException {
        Path report = Files.writeString(Files.createDirectory(out).resolve("report.json"), "{}");

        Cli replay = replay(events, out);

        assertThat(replay.exitCode()).isEqualTo(2);
        assertThat(replay.err()).contains("report.json", "not from a replay");
        assertThat(report).hasContent("{}");
        assertThat(replay(events, report).err()).contains("is not a folder");
    }

    @Test
    void calibrationInTheOutputFolderIsNeverReplaced() throws IOException {
        replay(events, out);
        Path calibration = Files.copy(
                Cli.PROJECT.resolve("samples/calibration.json"),
                out.resolve("etas.jsonl"),
                StandardCopyOption.REPLACE_EXISTING);

        assertThat(replay(events, out, "--calibration", calibration.toString()).err())
                .contains("would replace the input");
    }

    @Test
    void resultsThatCannotAllBePutInPlaceLeaveTheOldOnesWhole() throws IOException {
        replay(events, out);
        Files.writeString(out.resolve("history/delivery_date=2026-03-11"), "in the way");
        Map<Path, Long> before = Results.checksums(out);
        Files.writeString(events, Files.readString(events).replace("2026-03-10", "2026-03-11"));

        assertThat(replay(events, out).exitCode()).isNotZero();

        assertThat(Results.checksums(out)).isEqualTo(before);
    }

    @Test
    void dumpOfAnotherTopicKeepsItsNameInTheQuarantine() throws IOException {
        Files.writeString(
                events,
                "{\"topic\":\"gps.v2\",\"partition\":0,\"offset\":7,\"ts\":1773144000000,\"payload\":\"junk\"}");

        replay(events, out);

        assertThat(lines("quarantine.jsonl"))
                .map(line -> line.get("topic").asText())
                .containsExactly("gps.v2");
    }

    @Test
    void stopWithoutAnEtaIsCountedApartAndNeverAsOnTime() throws IOException {
        Files.writeString(
                deliveries,
                "delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b\nunseen,40.4,-3.71,2026-03-10T15:00:00Z,,");

        assertThat(replay(events, out).out())
                .contains("0.0% had an ETA and 0.0% were on time; 1 not judged", "none would get an ETA");
        assertThat(JSON.readTree(out.resolve("report.json").toFile())
                        .get("no_eta")
                        .asInt())
                .isOne();
    }

    @Test
    void quarantineOfMappedBatchesReplaysWithItsKeysOnceTheMappingIsMended() throws IOException {
        String mapping =
                "schemas: [{name: b, each: /all, driver_id: $key, delivery_id: $root/for, timestamp: /t, lat: /y, lon: /%s}]";
        Path file = Files.writeString(out.resolveSibling("mapping.yaml"), mapping.formatted("typo"));
        String fix = "{\"t\":%d,\"y\":40.41,\"x\":-3.7}";
        Files.writeString(
                events,
                "ana\t{\"all\":[" + fix.formatted(1773144000) + "," + fix.formatted(1773144005)
                        + "],\"for\":\"open\"}");
        replay(events, out, "--mapping", file.toString());
        Path rejected = Files.copy(out.resolve("quarantine.jsonl"), folder.resolve("rejected"));

        replay(
                rejected,
                out,
                "--mapping",
                Files.writeString(file, mapping.formatted("x")).toString());

        assertThat(lines("quarantine.jsonl")).isEmpty();
        assertThat(lines("etas.jsonl").get(0).get("event_time").asLong()).isEqualTo(1773144005000L);
    }

    @Test
    void untilBeforeTheFirstRecordIsRefused() {
        assertThat(replay(events, out, "--until", "2026-03-10T11:59:00Z").err()).contains("before the first record");
    }

    private Cli replay(Path input, Path results, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("replay", input, "--deliveries", deliveries));
        arguments.addAll(List.of("--out", results));
        arguments.addAll(List.of(options));
        return Cli.run(arguments.toArray());
    }

    private static String fix(String time, int speedKmh) {
        return "{\"driver_id\":\"ana\",\"delivery_id\":\"open\",\"lat\":40.41,\"lon\":-3.7,\"speed_kmh\":" + speedKmh
                + ",\"timestamp\":\"2026-03-10T" + time + "Z\"}";
    }

    private List<JsonNode> lines(String name) throws IOException {
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(Files.readString(out.resolve(name)))
                .readAll();
    }

    private long historyRows() throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet count = duckDb.createStatement()
                        .executeQuery("SELECT count(*) FROM '" + folder + "/*/history/*/*.parquet'")) {
            count.next();
            return count.getLong(1);
        }
    }
}
