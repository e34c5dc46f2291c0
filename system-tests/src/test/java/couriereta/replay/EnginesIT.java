package couriereta.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.cli.AllCommands;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.simulator.FleetKind;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Simulation;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the engine in memory to the one that runs the deployed handlers on the local services. */
class EnginesIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final List<String> UNITS = List.of("write_units", "read_units");

    @TempDir
    Path folder;

    @Test
    void dirtyFleetThatFallsSilentGivesTheSameResults() throws Exception {
        Simulation files = Simulation.in(folder);
        files.write(new FleetShape(16, 4, 5, 7), Instant.parse("2026-03-10T11:00:00Z"), Duration.ofMinutes(15));

        assertSameResults(files.events(), files.deliveries(), "2026-03-10T11:25:00Z");

        assertThat(folder.resolve("memory/updates.jsonl"))
                .content()
                .contains("\"departed\"", "\"lost\"", "\"pickup\"", "window_start");
        for (String units : UNITS) {
            assertThat(report(folder.resolve("memory")).get(units).asDouble())
                    .as(units)
                    .isCloseTo(report(folder.resolve("services")).get(units).asDouble(), withinPercentage(2));
        }
    }

    @Test
    void vansThatLoadAndSetOffGiveTheSameResults() throws Exception {
        Simulation files = Simulation.in(folder);
        files.write(
                new FleetShape(FleetKind.PARCELS, 10, 8, 20, 7),
                Instant.parse("2026-03-10T06:50:00Z"),
                Duration.ofMinutes(50));

        assertSameResults(files.events(), files.deliveries(), "2026-03-10T07:40:00Z");

        assertThat(folder.resolve("memory/updates.jsonl")).content().contains("\"planned\":true", "\"departed\"");
    }

    @Test
    void oddOrdersGiveTheSameResults() throws Exception {
        Path deliveries = Files.writeString(folder.resolve("deliveries.csv"), """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,created_at,delivered_at,service_minutes,time_zone
                blank,40.41,-3.7,2026-03-10 13:10,,,ana,,,0.123,Europe/Madrid
                long,40.4123456789012,-3.7,2026-03-10T12:05:00.1234Z,%s,Ñandú 🚚,ana,,,,
                handed,40.42,-3.7,2026-03-10T12:20:00Z,z,c,ana,,2026-03-10T12:02:00Z,,
                handed,40.42,-3.7,2026-03-10T12:20:00Z,z,c,ben,2026-03-10T12:02:00Z,,,
                returns,40.43,-3.7,2026-03-10T12:20:00Z,z,c,,,2026-03-10T12:01:00Z,,
                returns,40.43,-3.7,2026-03-10T12:20:00Z,z,c,,2026-03-10T12:04:00Z,,,
                nowhere,0,0,2026-03-10T12:20:00Z,z,c,ben,,,,
                """.formatted("🚚".repeat(400)));
        String fix = "{\"driver_id\":\"%s\",\"delivery_id\":\"%s\",\"lat\":%s,\"lon\":-3.7,\"timestamp\":%d}";
        Path events = Files.write(
                folder.resolve("events.jsonl"),
                IntStream.range(0, 30)
                        .mapToObj(n -> fix.formatted(
                                n % 3 == 0 ? "ana" : "ben",
                                n % 5 == 1 ? "returns" : "",
                                n == 7 ? 0 : 40.4 + n / 3000.0,
                                1773144000 + 10 * n))
                        .toList());

        assertSameResults(events, deliveries, "2026-03-16T12:00:00Z");
    }

    private void assertSameResults(Path events, Path deliveries, String until) throws Exception {
        Path memory = folder.resolve("memory");
        Path services = folder.resolve("services");
        for (Path out : List.of(memory, services)) {
            Cli replay = AllCommands.run(
                    "replay",
                    events,
                    "--deliveries",
                    deliveries,
                    "--out",
                    out,
                    "--until",
                    until,
                    "--engine",
                    out.getFileName());
            assertThat(replay.exitCode()).as(replay.err()).isZero();
        }

        for (String name : List.of("updates.jsonl", "etas.jsonl", "quarantine.jsonl", "notifications.jsonl")) {
            assertThat(memory.resolve(name)).isNotEmptyFile().hasSameTextualContentAs(services.resolve(name));
        }
        for (ParquetTable table : ParquetTable.values()) {
            assertThat(Results.rowsOf(table, memory)).isNotEmpty().isEqualTo(Results.rowsOf(table, services));
        }
        assertThat(report(memory).remove(UNITS)).isEqualTo(report(services).remove(UNITS));
    }

    private static ObjectNode report(Path out) throws IOException {
        return (ObjectNode) JSON.readTree(out.resolve("report.json").toFile());
    }
}
