package couriereta.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code report} and {@code explain} make of attempts, corrections and ids that are used again. */
class DisputesIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    static Path archive;

    @BeforeAll
    static void write() throws IOException {
        TimelineRows.ofEveryEnding().writeTo(archive);
    }

    @Test
    void eachDeliveryCountsOnceByItsLastFinish() throws IOException {
        List<String> figures = List.of(
                "count",
                "on_time",
                "late",
                "failed",
                "cancelled",
                "unknown",
                "promise_moved",
                "on_time_first_promise",
                "flagged_in_time");

        assertThat(json(archive, "report")
                        .get("lines")
                        .valueStream()
                        .map(line -> line.get("name").asText() + " "
                                + figures.stream()
                                        .map(line.get("deliveries")::get)
                                        .toList()))
                .containsExactly(
                        "cancelled [0, 0, 0, 0, 1, 0, 0, 0, 0]",
                        "corrected [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "failed [0, 0, 0, 1, 0, 0, 0, 0, 0]",
                        "kitchen [1, 0, 1, 0, 0, 0, 0, 0, 0]",
                        "moved [1, 1, 0, 0, 0, 0, 1, 0, 0]",
                        "old-returned [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "old-reused [2, 0, 2, 0, 0, 0, 0, 0, 1]",
                        "raced [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "retried [1, 0, 1, 0, 0, 0, 1, 0, 0]",
                        "reused [2, 0, 2, 0, 0, 0, 0, 0, 1]",
                        "stated [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "tokyo [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "unknown [0, 0, 0, 0, 0, 1, 0, 0, 0]",
                        "upgraded [2, 1, 1, 0, 0, 0, 0, 1, 1]",
                        "upgraded-returned [1, 1, 0, 0, 0, 0, 0, 1, 0]",
                        "withdrawn [1, 0, 1, 0, 0, 0, 0, 0, 0]");
    }

    @Test
    void meanThatIsHalfwayIsRoundedUpWhateverTheErrorOfItsSum(@TempDir Path own) throws IOException {
        TimelineRows rows = new TimelineRows();
        rows.delivery("one").finish("12:20", "outcome=late minutes_late=10.1");
        rows.delivery("other").finish("12:20", "outcome=late minutes_late=10.2");
        rows.writeTo(own);

        assertThat(json(own, "report").at("/total/deliveries/minutes_late").asDouble())
                .isEqualTo(10.2);
    }

    @Test
    void dayIsThatOfTheClosingInTheDeliverysZoneWheneverItWasCorrected() throws IOException {
        assertThat(ok(archive, "report --ledger --csv --until=2026-05-05"))
                .containsPattern("\ncorrected,.*,on_time,")
                .doesNotContain("tokyo");
        assertThat(json(archive, "report --ledger --since=2026-05-06").findValuesAsText("delivery_id"))
                .containsExactly("tokyo");
    }

    @Test
    void closingOnADayWithoutAFolderIsFoundAndOneOfLongAgoIsNotLost(@TempDir Path own) throws IOException {
        TimelineRows rows = new TimelineRows();
        rows.delivery("backdated").finish("240:00", "outcome=on_time closed_at=11:00");
        rows.delivery("midnight").finish("240:01", "outcome=on_time closed_at=239:59");
        rows.writeTo(own);

        assertThat(json(own, "report --by=day").get("lines").findValuesAsText("name"))
                .containsExactly("2026-05-12", "2026-05-14");
        assertThat(ok(own, "report --ledger --since=2026-05-12 --until=2026-05-12"))
                .contains("backdated");
        assertThat(run(own, "report --since=2026-05-13 --until=2026-05-13").err())
                .contains("nothing on those days");
    }

    @Test
    void ledgerHasTheFactsOfEachDeliveryInItsOwnZone() {
        assertThat(ok(archive, "report --ledger --csv")
                        .replace("\"", "")
                        .replace("2026-05-", "")
                        .lines())
                .hasSize(21)
                .containsSubsequence(
                        "delivery_id,stop_type,client,zone,courier,first_promised_eta,promised_eta,attempts,arrived_at,closed_at,outcome,minutes_late,evidence,cause,pickup_wait_minutes,grace_minutes",
                        "failed,dropoff,failed,north,c,05T12:00:00+00:00,05T12:00:00+00:00,1,,05T11:00:00+00:00,failed,,status,,,0",
                        "old-reused,dropoff,old-reused,north,c,,05T12:00:00+00:00,,05T12:05:00+00:00,05T12:10:00+00:00,late,5,visit,,,0",
                        "retried,dropoff,retried,north,c,05T12:00:00+00:00,05T13:00:00+00:00,2,05T13:10:00+00:00,05T13:12:00+00:00,late,10,stay,later_attempt,,0",
                        "tokyo,dropoff,tokyo,north,c,06T01:00:00+09:00,06T01:00:00+09:00,1,06T00:25:00+09:00,06T00:30:00+09:00,on_time,0,stay,,,0");
    }

    @Test
    void ledgerAsATableAndAsJsonSaysTheSame() throws IOException {
        JsonNode ledger = json(archive, "report --ledger --client=kitchen");

        assertThat(ledger.at("/total/deliveries/late").asInt()).isOne();
        assertThat(ledger.get("ledger").findValuesAsText("stop_type")).containsExactly("pickup", "dropoff");
        assertThat(ledger.at("/ledger/1/pickup_wait_minutes").intValue()).isEqualTo(22);
        assertThat(ok(archive, "report --ledger --client=kitchen"))
                .containsPattern("\nkitchen +dropoff .* late +12.00 +stay +pickup_wait +22\n");
    }

    @ParameterizedTest
    @CsvSource({"9, late, 0", "10, on_time, 1"})
    void graceHoldsToTheMinuteEverywhere(int grace, String outcome, int onTime, @TempDir Path own) throws IOException {
        String report = "report --client=retried --grace=" + grace;
        Path page = own.resolve("page.html");

        assertThat(json(archive, report).at("/total/deliveries/on_time").asInt())
                .isEqualTo(onTime);
        assertThat(json(archive, report).get("grace_minutes").asInt()).isEqualTo(grace);
        assertThat(ok(archive, report + " --ledger --csv"))
                .contains("," + outcome + ",10,")
                .endsWith("," + grace + "\n");
        assertThat(ok(archive, report + " --report=" + page)).contains("grace of " + grace + " min");
        assertThat(page).content(UTF_8).contains("grace of " + grace + " min");
        assertThat(Files.readString(page).contains("Late deliveries")).isEqualTo(onTime == 0);
    }

    @ParameterizedTest
    @CsvSource({"59, 0", "60, 1"})
    void graceHoldsForTheFirstPromiseToo(int grace, int kept) throws IOException {
        assertThat(json(archive, "report --client=moved --grace=" + grace)
                        .at("/total/deliveries/on_time_first_promise")
                        .asInt())
                .isEqualTo(kept);
    }

    @ParameterizedTest
    @CsvSource({"50, met, true", "50.01%, missed, false"})
    void targetIsMetByReachingIt(String target, String word, boolean met) throws IOException {
        String report = "report --client=upgraded --target=" + target;
        Cli csv = run(archive, report + " --csv");

        assertThat(ok(archive, report))
                .contains("was " + word + ": 1 of 2")
                .containsPattern("\nupgraded .* " + word + "\ntotal .* " + word + "\n");
        assertThat(json(archive, report).at("/total/deliveries/target_met").asBoolean())
                .isEqualTo(met);
        assertThat(csv.out()).endsWith("," + met + "\n");
        assertThat(csv.err()).contains("was " + word);
    }

    @Test
    void targetOfNoDeliveriesIsNotJudged() {
        assertThat(ok(archive, "report --client=failed --target=95"))
                .contains("cannot be judged")
                .containsPattern("\nfailed .* -\n");
    }

    @Test
    void pageNamesItsDaysZonesWorstDayAndWhatWasNoDelivery(@TempDir Path own) {
        ok(archive, "report --report=" + own.resolve("page.html"));

        assertThat(own.resolve("page.html"))
                .content(UTF_8)
                .contains(
                        "from Tue 5 May 2026 to Wed 6 May 2026",
                        "own time zone: Asia/Tokyo, UTC.",
                        "The worst day was Tue 5 May 2026, with 8 of 15 late",
                        "1 failed, 1 cancelled and 1 unknown",
                        "Minutes after the promise",
                        "5 May 12:12 +00:00",
                        "the courier had to wait at the pickup");
    }

    @ParameterizedTest
    @CsvSource({"100, All of them", "101, 'the 100 with the longest delay, of 101'"})
    void pageListsTheHundredLatest(int late, String caption, @TempDir Path own) throws IOException {
        TimelineRows rows = new TimelineRows();
        for (int minutes = 1; minutes <= late; minutes++) {
            rows.delivery("D" + minutes).set("client_b2b=shop").finish("15:00", "outcome=late minutes_late=" + minutes);
        }
        rows.writeTo(own);
        ok(own, "report --report=" + own.resolve("page.html"));

        String page = Files.readString(own.resolve("page.html"));
        assertThat(page).contains(caption, ">D" + late + "<", ">D2<");
        assertThat(page.contains(">D1<")).isEqualTo(late == 100);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            failed    | 11:00  Finished: the order failed at 11:00.        | Failed, going by its status in the orders table.
            cancelled | the order was cancelled at 11:00.                  | Cancelled, going by its status
            unknown   | the order left the orders table at 11:00.          | Unknown, going by the lack of evidence
            stated    | 12:01  Finished: the order was closed at 11:59.    | On time, going by the time of completion
            retried   | 11:30  Reopened for attempt 2, promised for 13:00. | The cause: it took more than one attempt. This was attempt 2.
            reopened  | Reopened for attempt 2                             | Still open
            moved     | Attempt 2 begins: the visit at 11:00 no longer     | The first promise was not kept.
            withdrawn | 10:42  The visit at 10:30 is withdrawn             | 12:20  c arrived, 20 min after the promise.
            corrected | it is on time, and was first counted as late by 8  | On time, going by the courier's stay
            raced     | 10:59  c left, after 4 min at the door.            | On time, going by
            kitchen   | 11:05  c reached its pickup fetch, 5 min before the promise there, and stayed 25 min. | waited there 22 min longer than usual.
            """)
    void storyTellsHowItEnded(String id, String step, String later) {
        assertThat(ok(archive, "explain " + id)).containsOnlyOnce(step).containsSubsequence(step, later);
    }

    @Test
    void storyUntilTheDayOfTheClosingHasItsLaterCorrection() throws IOException {
        assertThat(json(archive, "explain corrected --until=2026-05-05")
                        .get("outcome")
                        .asText())
                .isEqualTo("on_time");
    }

    @Test
    void deliveriesOfOneIdHaveTheirOwnStoriesAndWarnings() throws IOException {
        JsonNode story = json(archive, "explain reused");

        assertThat(story.get("cause").asText()).isEqualTo("standing");
        assertThat(story.get("warning_minutes").isNull()).isTrue();
        assertThat(story.get("steps").findValuesAsText("type")).containsExactly("assigned", "arrived", "finished");
        assertThat(story.at("/earlier/0/warning_minutes").asInt()).isEqualTo(60);
        assertThat(ok(archive, "explain reused")).containsSubsequence("Late by 5 min", "used again", "Late by 7 min");
    }

    @Test
    void deliveryOfAnEarlierDayIsNamedAndFoundWithUntil(@TempDir Path own) throws IOException {
        new TimelineRows()
                .delivery("17")
                .finish("11:00", "outcome=failed evidence=status")
                .set("listed_at=34:00 revised_at=34:00 promised_eta=36:00")
                .finish("35:00", "outcome=cancelled evidence=status")
                .writeTo(own);

        assertThat(ok(own, "explain 17"))
                .contains("had this id on 2026-05-05", "Cancelled")
                .doesNotContain("failed");
        assertThat(ok(own, "explain 17 --until=2026-05-05")).contains("Failed").doesNotContain("cancelled");
    }

    private static JsonNode json(Path from, String command) throws IOException {
        return JSON.readTree(ok(from, command + " --json"));
    }

    private static String ok(Path from, String command) {
        Cli run = run(from, command);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }

    private static Cli run(Path from, String command) {
        return Cli.run(Stream.concat(Stream.of(command.split(" ")), Stream.of("--from", from))
                .toArray());
    }
}
