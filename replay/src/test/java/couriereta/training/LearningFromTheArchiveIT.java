package couriereta.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.archive.ArchiveOptions;
import couriereta.archive.StoredArchive;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.reports.ArchivedDeliveries;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Couriers whose phones name nothing ride 3 km in 15 minutes to each of two doors, and stand there for 10. */
class LearningFromTheArchiveIT {
    private static final int COURIERS = 120;

    @TempDir
    static Path folder;

    private static Path archive;

    @BeforeAll
    static void replay() throws IOException {
        Shift shift = new Shift(folder);
        for (int courier = 0; courier < COURIERS; courier++) {
            String id = "C" + courier;
            int at = courier * 60;
            shift.stop(id + "a", id, 0, at, at + 1500, null).stop(id + "b", id, -3, at, at + 3000, null);
            shift.ride(id, at, at + 900, 3, 0)
                    .ride(id, at + 900, at + 1500, 0, 0)
                    .ride(id, at + 1500, at + 2400, 0, -3)
                    .ride(id, at + 2400, at + 3000, -3, -3);
        }
        shift.stop("gone", "C0", 9, 0, 600, null).withStatus("");
        shift.stop("nobody home", "far", 0, 0, 600, null)
                .withStatus("failed")
                .ride("far", 0, 300, 1, 0)
                .ride("far", 300, 600, 0, 0);
        shift.recorded(0, 11_000);
        archive = folder.resolve("driver_id=C0/lat=0/delivery_date=2020-01-01/[out]");
        assertThat(shift.run("replay", shift.events, "--out=" + archive).exitCode())
                .isZero();
    }

    @Test
    void learnsArrivalsWithoutAnExport() throws IOException {
        Cli run = Cli.run("calibrate", "--from=" + archive, "--out=" + folder.resolve("model.json"), "--json");

        assertThat(run.err()).contains("240 of 240 completed deliveries", "Left out: 1 failed, 1 unknown");
        JsonNode learned = run.json().at("/held_out_arrivals/estimators/after");
        assertThat(learned.at("/by_stop/next/mean_error_minutes").asDouble()).isLessThan(1);
        assertThat(learned.at("/by_stop/later/mean_error_minutes").asDouble()).isLessThan(2);
        assertThat(run.json().get("helps").asBoolean()).isTrue();
    }

    @Test
    void largerHistoryIsSampledByWholeDaysOfACourier() throws IOException {
        try (StoredArchive stored = CommandLine.populateCommand(new ArchiveOptions(), "--from=" + archive)
                .open()) {
            ArchivedDeliveries past = ArchivedDeliveries.read(
                    stored, stored.days(ParquetTable.TIMELINE), COURIERS * 150 / 4, folder.resolve("sample.parquet"));

            Map<String, Long> stops = past.verdicts().entrySet().stream()
                    .filter(end -> end.getValue().kind().isMade())
                    .map(Map.Entry::getKey)
                    .collect(Collectors.groupingBy(span -> span.delivery().courierId(), Collectors.counting()));
            assertThat(stops).hasSizeBetween(COURIERS / 8, COURIERS / 2);
            assertThat(stops.values()).containsOnly(2L);
            assertThat(past.note()).contains("a sample of 2");
        }
    }

    @Test
    void fixesThatNamedNothingArePlayedSo() {
        ParquetHistory.read(
                archive.resolve("history"),
                (records, count) ->
                        assertThat(new String(records.next().value(), UTF_8)).contains("\"delivery_id\":null"));
    }

    @Test
    void takesOneKindOfInput() {
        assertThat(Cli.run("calibrate", "events.jsonl", "--from=" + archive).err())
                .contains("either EVENTS and --deliveries, or --from");
        assertThat(Cli.run("calibrate", "--from=" + archive, "--since=2027-01-01")
                        .err())
                .contains("nothing on those days");
    }
}
