package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Estimator;
import couriereta.estimate.Signal;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateCommandTest {
    @TempDir
    Path folder;

    private Shift shift;

    @BeforeEach
    void start() {
        shift = new Shift(folder);
    }

    /** One straight kilometre takes classic 84 minutes over the speed. The looks are at 90 s, 150 s and so on. */
    private void twoDeliveries() {
        shift.recorded(0, 240);
        shift.delivery("late", 510, 660)
                .fix("A", "late", 60, 1, 7) // arrives at minute 13: flagged, 2 too late
                .fix("A", "late", 120, 1, 42) // 4: not flagged, 7 too early
                .fix("A", "late", 180, 1, 12) // 10: flagged, 1 too early
                .fix("A", "late", 240, 1, 12); // 11: flagged, right
        shift.delivery("on time", 660, 240)
                .fix("B", "on time", 60, 1, 7) // 13: flagged, 9 too late
                .fix("B", "on time", 120, 1, 8.4) // 12: flagged, 8 too late
                .fix("B", "on time", 180, 1, 21); // 7: not flagged, 3 too late
    }

    @Test
    void figuresAreThoseWorkedOutByHand() throws IOException {
        twoDeliveries();

        JsonNode json = shift.evaluate("--json").json();

        ObjectNode classic = json.withObject("/estimators/classic");
        assertThat(classic.at("/by_horizon/under_5_min/mean_error_minutes").asDouble())
                .isEqualTo(6.6667);
        assertThat(classic.at("/by_horizon/from_5_to_15_min/mean_error_minutes").asDouble())
                .isEqualTo(2.5);
        assertThat(classic.at("/by_stop/next/looks").asInt()).isEqualTo(7);
        assertThat(classic.remove(List.of("by_eta", "by_horizon", "by_stop")))
                .isEqualTo(new JsonMapper().readTree("""
                {"with_eta": 1.0, "mean_error_minutes": 4.2857, "median_error_minutes": 3.0, "p90_error_minutes": 9.0,
                 "bias_minutes": 2.0, "range_coverage": null, "precision": 0.6, "recall": 0.75,
                 "probability_gap": null, "reliability": [], "median_warning_minutes": 5.0, "flips_per_trip": 1.5}"""));
        assertThat(json.get("late_deliveries").asInt()).isEqualTo(1);
    }

    @Test
    void routeOfAPhoneThatNamesNothingIsScoredStopByStop() throws IOException {
        shift.stop("first", "C", 0, 0, 480, null).stop("second", "C", 2, 0, 780, null);
        shift.ride("C", 0, 300, 2.5, 0).ride("C", 300, 480, 0, 0).ride("C", 480, 780, 0, 2);

        JsonNode byStop = shift.evaluate("--json").json().at("/estimators/adaptive/by_stop");

        assertThat(byStop.at("/later/estimates").asInt()).isGreaterThanOrEqualTo(7);
        assertThat(byStop.at("/next/estimates").asInt()).isGreaterThanOrEqualTo(7);
        assertThat(byStop.at("/arrived/estimates").asInt()).isEqualTo(2);
        assertThat(byStop.at("/arrived/bias_minutes").asDouble()).isNegative();
        assertThat(byStop.at("/arrived/range_coverage").isNull()).isTrue();
    }

    @Test
    void silentCourierIsStillLookedAt() throws IOException {
        shift.recorded(0, 1200).delivery("D", 600, 1200).fix("A", "D", 0, 1, 20);

        List<Look> looks = shift.looks(Estimator.Kind.ADAPTIVE);

        assertThat(looks).hasSize(19);
        assertThat(looks.get(18).row().signal()).isEqualTo(Signal.LOST);
        assertThat(looks.get(18).row().arrival()).isAfter(Shift.at(1140));
    }

    @Test
    void looksWithoutAnEtaLowerTheShareAndNothingElse() throws IOException {
        twoDeliveries();
        shift.delivery("nobody reports", 600, 240);

        JsonNode json = shift.evaluate("--json").json();

        assertThat(json.get("looks").asInt()).isEqualTo(10);
        assertThat(json.at("/estimators/classic/with_eta").asDouble()).isEqualTo(0.7);
        assertThat(json.at("/estimators/classic/mean_error_minutes").asDouble()).isEqualTo(4.2857);
    }

    @Test
    void flagAfterThePromiseIsNoWarning() throws IOException {
        shift.recorded(0, 300).delivery("D", 60, 400).fix("A", "D", 0, 1, 20);

        JsonNode adaptive = shift.evaluate("--json").json().at("/estimators/adaptive");

        assertThat(adaptive.get("precision").isNull()).isTrue();
        assertThat(adaptive.get("median_warning_minutes").asDouble()).isZero();
    }

    @Test
    void coverageCountsArrivalsOutsideEitherEnd() throws IOException {
        for (int seconds : new int[] {50, 300, 360, 3000}) {
            shift.delivery("D" + seconds, 9000, seconds).fix("C" + seconds, "D" + seconds, 0, 1, 20);
        }

        JsonNode adaptive = shift.evaluate("--json").json().at("/estimators/adaptive");

        assertThat(adaptive.get("range_coverage").asDouble()).isEqualTo(0.5);
        assertThat(adaptive.get("recall").isNull()).isTrue();
    }

    @Test
    void aFailedGeocodeIsLeftOutOfTheFigures() throws IOException {
        shift.delivery("nowhere", 480, 600).fix("C", "nowhere", 0, 1, 7).replaceInDeliveries("40.4,-3.7", "0,0");
        twoDeliveries();

        JsonNode json = shift.evaluate("--json").json();

        assertThat(json.at("/estimators/classic/mean_error_minutes").asDouble()).isEqualTo(4.2857);
        assertThat(json.at("/estimators/classic/with_eta").asDouble()).isEqualTo(1);
    }

    @Test
    void unknownValuesAreToldOnStandardError() throws IOException {
        twoDeliveries();
        shift.replaceInDeliveries("client_b2b", "client_b2b,vehicle_type").replaceInDeliveries("bakery", "bakery,boat");

        Cli run = shift.evaluate("--json");

        assertThat(run.err()).containsOnlyOnce("vehicle_type has 2 unknown values, read as blank: \"boat\" (line 2)");
        assertThat(run.json().get("late_deliveries").asInt()).isEqualTo(1);
    }

    @Test
    void printsATable() throws IOException {
        twoDeliveries();

        assertThat(shift.evaluate().out())
                .contains("7 estimates for 2 deliveries, of which 1 were late")
                .containsPattern("classic +adaptive")
                .containsPattern("At-risk recall +75.0%")
                .containsPattern("under 5 min \\(3 estimates\\) +6.67")
                .containsPattern("next stop \\(7 estimates\\) +4.29");
    }

    @Test
    void junkResendsAndFixesAfterDeliveryAreNotScored() throws IOException {
        twoDeliveries();
        JsonNode clean = shift.evaluate("--json").json();
        shift.fix("A", "late", 120, 1, 42).fix("A", "late", 70, 1, 300).fix("A", "late", 65, 50, 20);
        shift.fix("B", "on time", 240, 1, 20).fix("C", "unknown", 120, 1, 20);
        shift.delivery("open", "centro", "", 600, 0, null).fix("D", "open", 120, 1, 20);

        Cli dirty = shift.evaluate("--json");

        for (String scored : List.of("deliveries", "late_deliveries", "looks", "estimates", "estimators")) {
            assertThat(dirty.json().required(scored)).isEqualTo(clean.required(scored));
        }
        assertThat(dirty.err()).contains("1 impossible_speed", "1 jump");
    }

    @Test
    void reassignedDeliveryIsOneTripThatFollowsItsCourier() throws IOException {
        shift.delivery("D", "centro", "old", 900, 0, 150).delivery("D", "centro", "new", 900, 150, 500);
        for (int seconds : new int[] {50, 170}) {
            shift.fix("old", "D", seconds, 3, 20).fix("new", "D", seconds + 1, 1, 20);
        }

        List<Look> looks = shift.looks(Estimator.Kind.ADAPTIVE);

        assertThat(looks).map(Look::completed).containsOnly(looks.get(0).completed());
        assertThat(looks.get(0).completed().deliveredAt()).isEqualTo(Shift.at(500));
        assertThat(looks).map(look -> look.row().courierId()).containsExactly("old", "new");
    }

    @Test
    void reportHasPlotsNeedsNothingElseAndKeepsIdsAsText() throws IOException {
        shift.delivery("<script>", 60, 300).fix("A", "<script>", 0, 1, 20).fix("A", "<script>", 60, 0.7, 20);

        shift.evaluate();

        assertThat(Files.readString(shift.result))
                .contains("&lt;script&gt;", "Flag flips per trip", "by time really left", "next stop")
                .containsPattern("<polyline class=\"adaptive\" points=\"[0-9]")
                .doesNotContain("<script", "http", "src=", "href=", "NaN");
    }

    @Test
    void historyGivesTheSameFiguresEvenWhenArchivedTwice() throws IOException, SQLException {
        twoDeliveries();
        JsonNode fromEvents = shift.evaluate("--json").json();
        Path part = folder.resolve("part.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement()) {
            sql.execute("COPY (SELECT *, epoch_ms(timestamp) AS event_time, event_time AS received_at FROM read_json('"
                    + shift.events + "') ORDER BY timestamp DESC) TO '" + part + "'");
        }
        Path history = folder.resolve("Ana's history [2]");
        Path day = Files.createDirectories(history.resolve("delivery_date=2026-05-05"));
        Files.copy(part, day.resolve("one.parquet"));
        Files.copy(part, day.resolve("retry.parquet"));

        for (Path input : new Path[] {part, history}) {
            assertThat(shift.run("evaluate", input, "--report=" + shift.result, "--json")
                            .json())
                    .isEqualTo(fromEvents);
        }
    }

    @Test
    void unusableHistoryIsNamed() throws IOException {
        twoDeliveries();
        assertRefused(shift.run("evaluate", folder, "--report=" + shift.result), "no .parquet file");

        Files.writeString(folder.resolve("cut.parquet"), "PAR1");
        assertRefused(shift.run("evaluate", folder, "--report=" + shift.result), "cut.parquet");
    }

    @Test
    void deliveriesWithoutTruthAreRefused() throws IOException {
        shift.delivery("D", "centro", "", 600, 0, null).fix("A", "D", 0, 1, 20);

        assertRefused(shift.evaluate(), "no delivery has a delivered_at");
    }

    @Test
    void fixesFromAnotherCountryPointToTheSetting() throws IOException {
        shift.delivery("D", 600, 300).fix("A", "D", 0, 3000, 20);

        assertRefused(shift.evaluate(), "ETA_SERVICE_AREA");
    }

    private static void assertRefused(Cli run, String cause) {
        assertThat(run.err()).contains(cause);
        assertThat(run.exitCode()).isEqualTo(2);
    }
}
