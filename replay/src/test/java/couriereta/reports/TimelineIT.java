package couriereta.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.LocalS3;
import couriereta.local.ParquetFolder;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.terminal.Cli;
import couriereta.testing.Shift;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code explain} and {@code report}. */
class TimelineIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String BUCKET = "courier-eta-prod-111122223333-eu-west-1";

    @TempDir
    static Path folder;

    private static Path archive;

    @BeforeAll
    static void write() throws IOException {
        archive = Stories.writeTo(
                Files.createDirectories(folder.resolve("it's [a] *").resolve(BUCKET)), Stories.notifications());
    }

    @Test
    void storyIsToldInItsOwnZone() {
        assertThat(ok("explain", "SLOW", "--from", archive)).isEqualTo("""
                SLOW: a delivery for Bakery, Ñ in Centro
                Promised for 17:50 on Tue 5 May 2026. Times are in Asia/Kolkata.

                Tue 5 May 2026
                  17:31  Reassigned from first to c.
                  17:31  First ETA: 17:40, 9 min before the promise. c has 4.2 km to go.
                  17:31  Approaching: expected at 17:40.
                  17:35  Signal lost: nothing from c since 17:32.
                  17:40  At risk (medium), 20 s over: the courier's signal is lost.
                  17:41  The ETA moved from 17:40 to 17:51, 1 min after the promise.
                  17:45  Worse (high), 5 min over: the courier's signal is lost.
                  17:52  The signal is back, after 20 min without a good position.
                  17:52  The ETA moved from 17:51 to 18:01, 12 min after the promise.
                  17:59  c arrived, 9 min after the promise.
                  18:01  c left, after 2 min at the door.
                  18:02  Finished: the order was closed at 18:02.

                Late by 9 min, going by the courier's stay at which the order was closed. The cause: the courier's signal is lost. The warning came 9 min before the promise.
                """);
    }

    @Test
    void storyAsJsonHasTheOutcomeAndTheWarning() throws IOException {
        JsonNode story = JSON.readTree(ok("explain", "SLOW", "--from", archive, "--json"));

        assertThat(story.get("promised_eta").asText()).isEqualTo("2026-05-05T17:50:00+05:30");
        assertThat(story.get("outcome").asText()).isEqualTo("late");
        assertThat(story.get("warning_minutes").asDouble()).isEqualTo(9.32);
        assertThat(story.get("steps").findValuesAsText("type"))
                .containsSubsequence(
                        "reassigned", "eta_changed", "signal_changed", "risk_changed", "arrived", "finished");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            KEPT   | Assigned to c.            | On time, going by the courier's visit.
            OPEN   | First ETA                 | Still open when the timeline ends, at the level ok.
            UNSEEN | no courier assigned       | There was no warning before the promise.
            """)
    void otherEndings(String id, String step, String verdict) {
        assertThat(ok("explain", id, "--from", archive)).containsOnlyOnce(step).endsWith(verdict + "\n");
    }

    @Test
    void repeatsCountOnceAndPickupsApartAndFormulasStayText() {
        assertThat(ok("report", "--from", archive, "--csv")).isEqualTo("""
                client,deliveries,on_time,late,unconfirmed,no_eta,on_time_share,minutes_late,worst_minutes_late,flagged_in_time,flagged_in_time_share,median_warning_minutes,pickups,pickups_on_time,pickups_late,failed,cancelled,unknown,promise_moved,on_time_first_promise,grace_minutes,target_percent,target_met
                "'=HYPERLINK(""x"") <script>",1,0,1,1,1,0,722,722,0,0,,0,0,0,0,0,0,0,0,0,,
                "Bakery, Ñ",2,1,1,0,0,0.5,9.3,9.3,1,1,9.3,1,0,1,0,0,0,0,1,0,,
                """);
    }

    @Test
    void flagIsInTimeOnlyWithTheNoticeAskedFor() throws IOException {
        for (int notice : List.of(9, 10)) {
            JsonNode report = JSON.readTree(ok("report", "--from", archive, "--json", "--notice", notice));

            assertThat(report.at("/total/deliveries/flagged_in_time").asInt()).isEqualTo(notice == 9 ? 1 : 0);
        }
    }

    @Test
    void flagThatCameDownAgainWasNoWarningAndAFinishThatWasUndoneIsNotCounted(@TempDir Path own) throws IOException {
        Delivery order = Stories.order("D", 3000, 300, "shop", "c");
        Shift shift = new Shift(order)
                .driveTo(30)
                .orders()
                .silence(5)
                .orders(order)
                .driveTo(60)
                .orders(Stories.order("D", 3000, 9000, "shop", "c"))
                .silence(400)
                .orders(order)
                .silence(5)
                .orders(order.closed(Closing.stated(Closing.Kind.DELIVERED, null)))
                .silence(5);
        Stories.writeTo(
                own,
                shift.pipeline.stream.take().stream()
                        .flatMap(change -> change.notifications().stream())
                        .toList());

        JsonNode total = JSON.readTree(ok("report", "--from", own, "--json")).at("/total/deliveries");

        assertThat(Stream.of("count", "late", "flagged_in_time")
                        .map(name -> total.get(name).asInt()))
                .containsExactly(1, 1, 0);
        assertThat(ok("explain", "D", "--from", own))
                .contains("Back in the orders table", "The promise moved from 12:05 to 14:30.", "No longer at risk.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --by=day                     | 2026-05-05,2 2026-05-06,1
            --by=day --since=2026-5-6    | 2026-05-06,1
            --by=day --until=2026-05-05  | 2026-05-05,2
            --by=ZONE                    | Centro,3
            --by=courier                 | "(no courier)",1 c,2
            """)
    void groupsAndDays(String options, String expected) {
        String csv = ok(Stream.concat(
                        Stream.of("report", "--csv", "--from", archive.resolve("timeline")),
                        Stream.of(options.split(" ")))
                .toArray());

        assertThat(csv.lines()
                        .skip(1)
                        .map(line -> line.replaceFirst("(,\\d+),.*", "$1"))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void pageIsSelfContainedAndOneClientsShowsNoOther(@TempDir Path own) {
        String table = ok("report", "--from", archive, "--report", own.resolve("all.html"));
        ok("report", "--from", archive, "--client", "Bakery, Ñ", "--by", "day", "--report", own.resolve("bakery.html"));

        assertThat(table).containsPattern("total +3 +1 +33.3% +2").contains("pickups");
        assertThat(own.resolve("all.html"))
                .content(UTF_8)
                .contains("&lt;script&gt;", "33.3%", "Deliveries by day", "How late")
                .doesNotContain("<script", "http:", "https:");
        assertThat(own.resolve("bakery.html"))
                .content(UTF_8)
                .contains("for Bakery, Ñ", "50.0%")
                .doesNotContain("HYPERLINK");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explain NONE                                   | nothing on NONE from 2026-05-05 to 2026-05-06
            explain x'--                                   | nothing on x'--
            report --since=2026-06-01                      | it goes from 2026-05-05 to 2026-05-06
            report --since=2026-05-06 --until=2026-05-05   | is before --since
            report --since=05/06/2026                      | write it like 2026-03-01
            report --client=bakery                         | the nearest name is "Bakery, Ñ"
            report --grace=-1                              | 0 minutes or more
            report --target=0.95                           | from 1 to 100, such as 95
            report --target=100.1                          | from 1 to 100
            report --target=most                           | is not a percentage
            report --csv --json                            | not both
            report --stage=prod                            | either --from
            """)
    void mistakeIsNamed(String command, String message) {
        Cli run = Cli.run(Stream.concat(Stream.of(command.split(" ")), Stream.of("--from", archive))
                .toArray());

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void folderWithoutATimelineOrWithABrokenFileIsNamed(@TempDir Path own) throws IOException {
        assertThat(Cli.run("report", "--from", own).err()).contains("has no timeline");

        Files.writeString(
                Files.createDirectories(own.resolve("timeline/event_date=2026-05-05"))
                        .resolve("cut.parquet"),
                "PAR1");

        assertThat(Cli.run("report", "--from", own).err()).contains("cannot read it as the timeline", "cut.parquet");
    }

    @Test
    void bucketOrAStageGivesWhatItsCopyGives() throws IOException {
        Path buckets = folder.resolve("buckets");
        Stories.writeTo(Files.createDirectories(buckets.resolve(BUCKET)), Stories.notifications());
        Files.createDirectories(buckets.resolve("courier-eta-prod-2-111122223333-eu-west-1"));
        try (LocalS3 s3 = new LocalS3(buckets)) {
            for (String source :
                    List.of("--stage=prod", "--from=s3://" + BUCKET, "--from=s3://" + BUCKET + "/timeline/")) {
                assertThat(Cli.run(s3.with("report", "--csv", source)))
                        .isEqualTo(Cli.run("report", "--csv", "--from", archive));
                assertThat(Cli.run(s3.with("explain", "UNSEEN", source)))
                        .isEqualTo(Cli.run("explain", "UNSEEN", "--from", archive));
            }
            assertThat(Cli.run(s3.with("report", "--stage=test")).err()).contains("no bucket of stage test");
            assertThat(Cli.run(s3.with("report", "--from=s3://absent")).err()).contains("no such bucket");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"zone=south", "outcome=late", "event_date=2020-01-01", "type=x/a?b", "{uuid} 100%s", "a\\b"})
    void foldersAboveTheArchiveMeanNothing(String above, @TempDir Path own) throws IOException {
        // Its records wait there too, before they become Parquet.
        Path moved = Stories.writeTo(Files.createDirectories(own.resolve(above)), Stories.notifications());

        for (String by : List.of("zone", "day")) {
            assertThat(ok("report", "--from", moved, "--csv", "--by", by))
                    .isEqualTo(ok("report", "--from", archive, "--csv", "--by", by));
        }
        assertThat(ok("explain", "SLOW", "--from", moved)).isEqualTo(ok("explain", "SLOW", "--from", archive));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a*", "a?", "a[b]"})
    void folderNamedLikeAPatternMatchesNoOther(String name, @TempDir Path own) throws IOException {
        Path named = Stories.writeTo(Files.createDirectories(own.resolve(name)), Stories.notifications());
        for (Path file : ParquetFolder.filesIn(named, ParquetTable.TIMELINE)) {
            Path twin = own.resolve("ab").resolve(named.relativize(file));
            Files.createDirectories(twin.getParent());
            Files.writeString(twin, "no Parquet");
        }

        assertThat(ok("report", "--from", named, "--csv")).isEqualTo(ok("report", "--from", archive, "--csv"));
    }

    @Test
    void storedSampleOpensWhole() {
        Path sample = Cli.PROJECT.resolve("replay/src/test/resources/stored/timeline-1");

        assertThat(ok("report", "--from", sample)).containsPattern("total +3 +1 +33.3% +2");
        assertThat(ok("explain", "SLOW", "--from", sample))
                .contains("Reassigned from first to c.", "Signal lost", "The warning came");
    }

    @Test
    void filesOfRelease020AreReadBesideNewOnes(@TempDir Path own) throws IOException {
        Path sample = Cli.PROJECT.resolve("replay/src/test/resources/stored/timeline-1");
        new TimelineRows()
                .delivery("NEW")
                .finish("11:00", "outcome=failed evidence=status")
                .writeTo(own);
        for (Path file : ParquetFolder.filesIn(sample, ParquetTable.TIMELINE)) {
            Path copy = own.resolve(sample.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }

        JsonNode ledger = JSON.readTree(ok("report", "--from", own, "--ledger", "--json"));

        assertThat(ledger.get("ledger").findValuesAsText("evidence"))
                .containsExactly("status", "visit", "visit", "visit", "noticed");
        assertThat(ok("explain", "SLOW", "--from", own)).isEqualTo(ok("explain", "SLOW", "--from", sample));
        assertThat(ok("report", "--from", sample, "--ledger", "--csv")).contains("\"'=HYPERLINK(");
    }

    private static String ok(Object... arguments) {
        Cli run = Cli.run(arguments);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }
}
