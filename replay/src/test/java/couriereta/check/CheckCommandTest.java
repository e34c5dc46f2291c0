package couriereta.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.recording.DeliveriesFile;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** One bike rides north at 5 m/s, with a fix every 10 s. JSON is written with single quotes here. */
class CheckCommandTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final long NOON = 1_773_144_000;
    private static final Path SAMPLES = Path.of(System.getProperty("project.root"), "samples");

    @TempDir
    Path folder;

    private final Map<String, String> variables = new HashMap<>();
    private Path events;
    private Path deliveries;

    private record Run(int exitCode, String out) {}

    @BeforeEach
    void writeAFleetThatWorks() throws IOException {
        events = folder.resolve("events");
        deliveries = folder.resolve("deliveries.csv");
        rides("");
        stops("A,40.45,-3.7,2026-03-10T13:00:00Z,z,c,DRV-007,");
    }

    @Test
    void fleetThatWorksExitsZeroWithItsFigures() throws IOException {
        JsonNode result = json(0);

        assertThat(Stream.of(
                                "would_work",
                                "schemas",
                                "accepted_share",
                                "fix_interval_seconds",
                                "clock_offset_seconds",
                                "eta_share",
                                "findings")
                        .map(name -> result.get(name).toString()))
                .containsExactly("true", "{\"v1\":30}", "1.0", "10.0", "-1.0", "1.0", "[]");
        assertThat(check().out()).contains("v1 100.0%", "This fleet would work.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DRV-007", "asleep", ""})
    void fleetWhoseStopsAreAllPlannedIsIdleAndNotBroken(String courier) throws IOException {
        stops("A,40.45,-3.7,2026-03-11T13:00:00Z,z,c," + courier
                + ",\nB,40.45,-3.7,2026-03-10T11:00:00Z,z,c,DRV-007,2026-03-10T11:50:00Z");

        JsonNode result = json(0);

        assertThat(result.get("findings").findValuesAsText("kind")).containsExactly("all_planned");
        assertThat(result.get("idle_share").asDouble()).isEqualTo(1);
        assertThat(result.get("planned_stops").asInt()).isOne();
        assertThat(result.get("eta_share").isNull()).isTrue();
    }

    @Test
    void tomorrowsStopsDoNotCountAgainstTodays() throws IOException {
        stops("""
        A,40.45,-3.7,2026-03-10T13:00:00Z,z,c,DRV-007,
        B,40.45,-3.7,2026-03-11T13:00:00Z,z,c,DRV-007,
        C,40.45,-3.7,2026-03-11T13:00:00Z,z,c,asleep,""");

        JsonNode result = json(0);

        assertThat(result.get("findings")).isEmpty();
        assertThat(result.get("eta_share").asDouble()).isEqualTo(1);
        assertThat(check().out()).contains("of 1 open stops", "2 stops are for a later day");
    }

    @Test
    void misspeltCourierIsNamedEvenWhileTheirStopsArePlanned() throws IOException {
        stops("A,40.45,-3.7,2026-03-11T13:00:00Z,z,c,drv7,");

        assertThat(finding(json(0), "courier_ids")).contains("\"drv7\" in the deliveries");
    }

    @Test
    void simulatedFleetWithAllItsDirtHasNoFindings() throws IOException {
        events = SAMPLES.resolve("events.jsonl");
        deliveries = SAMPLES.resolve("deliveries.csv");

        assertThat(json(0).get("findings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ,'speed_kmh':5         | 1 | speed_unit    | likely in m/s
            ,'speed_kmh':9.72      | 1 | speed_unit    | likely in knots
            ,'speed_kmh':11.18     | 1 | speed_unit    | likely in mph
            ,'battery_pct':0.8     | 0 | battery_unit  | likely a fraction
            ,'accuracy_m':65       | 1 | poor_accuracy | ETA_MAX_ACCURACY_M=66
            ,'lon':13.4            | 1 | outside_area  | ETA_SERVICE_AREA=40.1,13.1,40.7,13.7
            ,'lat':-3.7,'lon':40.4 | 1 | outside_area  | swap lat and lon
            ,'lat':404000000       | 1 | outside_area  | ten million
            ,'driver_id':'drv7'    | 1 | courier_ids   | "drv7" in the events, "DRV-007" in the deliveries
            ,'driver_id':7         | 1 | courier_ids   | "7" in the events, "DRV-007" in the deliveries
            ,'delivery_id':'a'     | 0 | delivery_ids  | "a" in the events, "A" in the deliveries
            ,'driver_id':'x','delivery_id':'A' | 1 | wrong_courier | "x" names "A", which is assigned to "DRV-007"
            """)
    void faultOfTheEventsIsNamedWithItsCure(String fields, int exitCode, String kind, String words) throws IOException {
        rides(fields);

        assertThat(finding(json(exitCode), kind)).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A,40.45,-3.7,2026-03-10T13:00:00Z,z,c,,                          | 1 | no_eta          | No open stop has a driver_id
            A,-3.7,40.45,2026-03-10T13:00:00Z,z,c,DRV-007,                   | 1 | bad_destination | likely swapped
            A,40.45,-3.7,2026-03-10T10:30:00Z,z,c,DRV-007,                   | 0 | promises        | ETA_TIME_ZONE
            A,40.45,-3.7,2026-03-10T13:00:00Z,z,c,DRV-007,2026-03-09T13:00Z  | 1 | no_open_stops   | same hours
            """)
    void faultOfTheDeliveriesIsNamedWithItsCure(String row, int exitCode, String kind, String words)
            throws IOException {
        stops(row);

        assertThat(finding(json(exitCode), kind)).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"3600, 1, time_zone, 1 h ahead", "-7200, 1, time_zone, 2 h behind", "-90, 0, clock, 91 s behind"})
    void clockAndTimeZoneOffsetsAreToldApart(int aheadSeconds, int exitCode, String kind, String words)
            throws IOException {
        dump(second -> fix(second, ",'timestamp':" + (NOON + second + aheadSeconds)));

        assertThat(finding(json(exitCode), kind)).contains(words);
    }

    @Test
    void nextCourierInLineIsNoNearMiss() throws IOException {
        rides(",'driver_id':'DRV-008'");

        assertThat(finding(json(1), "courier_ids"))
                .contains("DRV-007", "DRV-008")
                .doesNotContain("near miss");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'rider':{'code':'DRV-007'},'gps':{'lat':%s,'lng':-3.7,'velocity':5,'fix_time':%d},'battery':{'level':0.5}}",
                "{'phone: #1':'DRV-007','points':[{'Latitude':'%s','Longitude':'-3.7','speed':9.72,'recordedAt':%d000}]}"
            })
    void draftMappingMakesTheFleetWork(String form) throws IOException {
        dump(second -> form.formatted(latitude(second), NOON + second));
        Path draft = folder.resolve("mapping.yaml");

        Run first = check("--draft", draft.toString());

        assertThat(first.exitCode()).isOne();
        assertThat(first.out()).endsWith(Files.readString(draft));
        assertThatThrownBy(() -> check("--draft", draft.toString())).hasMessageContaining("exists already");
        variables.put("ETA_MAPPING", draft.toString());
        assertThat(json(0).get("findings")).isEmpty();
    }

    @Test
    void draftOfPayloadsWithoutAPositionListsTheirFields() throws IOException {
        dump(second -> "{'a':{'b':1}}");

        assertThat(json(1).get("draft_mapping").asText()).contains("lat:   # not found", "#   /a/b");
    }

    @ParameterizedTest
    @FieldSource("couriereta.lambda.mapping.MappingFile#SHIPPED")
    void shippedMappingIsSuggestedForItsSampleAndReplaysIt(String name) throws IOException {
        events = SAMPLES.resolve("mappings/" + name + ".jsonl");
        deliveries = SAMPLES.resolve("mappings/deliveries.csv");
        Path out = folder.resolve("out");

        assertThat(finding(json(1), "no_schema")).contains("--mapping " + name);
        assertThat(Cli.run("replay", events, "--deliveries", deliveries, "--out", out, "--mapping", name)
                        .exitCode())
                .isZero();

        JsonNode row = JSON.readTree(out.resolve("etas.jsonl").toFile());
        assertThat(Stream.of("driver_id", "speed_kmh", "lat", "lon", "event_time", "signal")
                        .map(field -> row.get(field).asText()))
                .containsExactly("bike-1", "18.0", "40.422248", "-3.7", "1773144050000", "live");
        variables.put("ETA_MAPPING", name);
        assertThat(json(0).get("findings")).isEmpty();
    }

    @Test
    void ignoredMessagesAreCountedApart() throws IOException {
        variables.put(
                "ETA_MAPPING",
                Files.writeString(folder.resolve("m.yaml"), "ignore: /ping").toString());
        dump(second -> second % 30 == 0 ? "{'ping':1}" : fix(second, ""));

        assertThat(check().out()).contains("20 fixes", "100.0% accepted", "10 messages that are no fixes");

        rides(",'ping':1");
        assertThat(finding(json(1), "ignored")).contains("30 messages");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tracking_no,pickup_lat,pickup_lng,lat,lng,slot_to,courier_code,closed_at,state",
                "Nº pedido,Origin Lat,Origin Lon,Latitud,Longitud,Hora límite,Repartidor,Cerrado,Estado",
                "order_id,store_lat,store_lon,a: #1,b,due,who,completed_at,what"
            })
    void draftReadsAnExportByItsOwnHeadingsAndWords(String header) throws IOException {
        Files.writeString(deliveries, "Orders of today\n" + header + """

                P1,40.41,-3.71,40.45,-3.7,2026-03-10T13:00:00Z,DRV-007,,OUT_FOR_DELIVERY
                P2,40.41,-3.71,40.46,-3.7,2026-03-10T13:00:00Z,DRV-007,2026-03-10T11:00:00Z,NOT_HOME
                P3,40.41,-3.71,40.47,-3.7,2026-03-10T13:00:00Z,DRV-007,2026-03-10T11:00:00Z,Left with: neighbour
                """);
        Path draft = folder.resolve("mapping.yaml");

        Run first = check("--draft", draft.toString());
        assertThat(first.exitCode()).isOne();
        assertThat(first.out())
                .contains(
                        "headings of their own",
                        "OUT_FOR_DELIVERY: open",
                        "NOT_HOME: failed",
                        "neighbour\": delivered");

        variables.put("ETA_MAPPING", draft.toString());
        assertThat(json(0).get("findings")).isEmpty();
        assertThat(DeliveriesFile.read(deliveries, Settings.from(variables), new PrintWriter(new StringWriter())))
                .extracting(span -> span.delivery().id() + " "
                        + span.delivery().destination().lat() + " "
                        + (span.closing() == null ? "open" : span.closing().kind()))
                .containsExactly("P1 40.45 open", "P2 40.46 FAILED", "P3 40.47 DELIVERED");
    }

    @ParameterizedTest
    @CsvSource({"mappings/traccar.jsonl, bike-1", ", DRV-007"})
    void oneDraftServesBothFiles(String sample, String courier) throws IOException {
        dump(second ->
                "{'rider':'DRV-007','gps':{'lat':%s,'lng':-3.7,'time':%d}}".formatted(latitude(second), NOON + second));
        events = sample == null ? events : SAMPLES.resolve(sample);
        Files.writeString(deliveries, "Ref;Lat;Lng;Deadline;Rider\nA;40,45;-3,7;2026-03-10T13:00:00Z;" + courier);
        Path draft = folder.resolve("mapping.yaml");
        check("--draft", draft.toString());

        variables.put("ETA_MAPPING", draft.toString());
        assertThat(json(0).get("findings")).isEmpty();
    }

    @Test
    void draftSaysWhatIsLeftToMend() throws IOException {
        Files.writeString(deliveries, "ref,lat,lng,due\nA,40.45,-3.7,2026-03-10 13:00");
        assertThat(finding(json(1), "own_columns")).contains("ETA_TIME_ZONE");

        Files.writeString(deliveries, "ref,street,town,due\nA,Mayor 1,Madrid,2026-03-10T13:00:00Z");
        assertThat(json(1).get("draft_mapping").asText())
                .contains("dest_lat:   # not found", "# Not read: street, town");
    }

    @Test
    void statusWordThatWouldLeaveOrdersOpenIsPointedOut() throws IOException {
        Files.writeString(deliveries, """
                delivery_id,dest_lat,dest_lon,promised_eta,driver_id,status
                A,40.45,-3.7,2026-03-10T13:00:00Z,DRV-007,CUSTOMER_ABSENT""");

        assertThat(json(0).get("draft_mapping").asText()).contains("CUSTOMER_ABSENT: failed");
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 6", "3, 0, 3", "4, 1, 2"})
    void fleetWhoseVisitsGoMostlyUnseenWouldNotWork(int pinsOff, int exitCode, int seen) throws IOException {
        round(10, pinsOff, arrival -> arrival + 600, true);
        JsonNode result = json(exitCode);

        assertThat(result.get("visit_share").asDouble()).isEqualTo(seen / 6.0);
        assertThat(result.get("findings").findValuesAsText("kind").contains("unseen_visits"))
                .isEqualTo(pinsOff > 0);
    }

    @Test
    void rareFixesCondemnAFleetThoughNoOrderCloses() throws IOException {
        round(600, 0, arrival -> arrival + 600, false);

        assertThat(finding(json(1), "unseen_visits")).contains("every 600 s");
    }

    @Test
    void ordersThatCloseTogetherAtTheEndOfTheDayAreNotHeldAgainstTheFleet() throws IOException {
        stops(IntStream.range(0, 4)
                .mapToObj(n ->
                        "P%d,40.%d,-3.7,2026-03-10T13:00:00Z,z,c,DRV-007,2026-03-10T12:03:00Z".formatted(n, 45 + n))
                .collect(Collectors.joining("\n")));

        assertThat(json(0).get("visit_share").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "10, ",
        "-25, ",
        "45, ",
        "70, 1 h too late",
        "130, 2 h too late",
        "-50, 1 h too early",
        "-290, 5 h too early"
    })
    void promisesThatAreOffByWholeHoursAreNamed(int slackMinutes, String words) throws IOException {
        round(10, 0, arrival -> arrival + 60L * slackMinutes, true);
        JsonNode result = json(0);

        if (words == null) {
            assertThat(result.get("findings")).isEmpty();
        } else {
            assertThat(finding(result, "promise_offset")).contains(words, "ETA_TIME_ZONE");
        }
    }

    @Test
    void deadlinesAndSlotsAreRightlyHoursAhead() throws IOException {
        for (LongUnaryOperator promise : List.<LongUnaryOperator>of(
                arrival -> NOON + 4 * 3600 + 1500, arrival -> (arrival + 7200) / 1800 * 1800 + 1799)) {
            round(10, 0, promise, true);

            assertThat(json(0).get("findings")).isEmpty();
        }
    }

    /** Six doors 1 km apart, each after 200 s of riding, with 100 s at each. The last pins are 500 m off. */
    private void round(int interval, int pinsOff, LongUnaryOperator promiseByArrival, boolean closing)
            throws IOException {
        Files.write(
                events,
                IntStream.iterate(0, second -> second < 1900, second -> second + interval)
                        .mapToObj(second ->
                                "CreateTime:%d\t{\"driver_id\":\"DRV-007\",\"timestamp\":%d,\"lat\":%s,\"lon\":-3.7}"
                                        .formatted(
                                                (NOON + second + 1) * 1000,
                                                NOON + second,
                                                latitude(second / 300 * 200 + Math.min(200, second % 300))))
                        .toList());
        stops(IntStream.rangeClosed(1, 6)
                .mapToObj(n -> "P%d,%s,%s,%d,z,c,DRV-007,%s"
                        .formatted(
                                n,
                                latitude(200 * n),
                                n > 6 - pinsOff ? -3.706 : -3.7,
                                promiseByArrival.applyAsLong(NOON + 300L * n - 100),
                                closing ? NOON + 300L * n - 20 : ""))
                .collect(Collectors.joining("\n")));
    }

    @Test
    void onlyTheStartOfALongFileIsRead() throws IOException {
        Files.writeString(events, Files.readString(events) + "not a record\n");

        assertThat(check("--records", "10").out()).startsWith("Read the first 10 records");
    }

    @Test
    void unusableFileExitsTwo() throws IOException {
        Files.writeString(events, "");

        assertThat(Cli.run("check", events, "--deliveries", deliveries).exitCode())
                .isEqualTo(2);
    }

    private void rides(String fields) throws IOException {
        dump(second -> fix(second, fields));
    }

    private static String fix(int second, String fields) {
        return "{'driver_id':'DRV-007','timestamp':%d,'lat':%s,'lon':-3.7,'speed_kmh':18%s}"
                .formatted(NOON + second, latitude(second), fields);
    }

    private static double latitude(int second) {
        return 40.4 + second * 5 / 111_195.0;
    }

    private void dump(IntFunction<String> payload) throws IOException {
        Files.write(
                events,
                IntStream.range(0, 30)
                        .mapToObj(n -> "CreateTime:" + (NOON + 10L * n + 1) * 1000 + "\t"
                                + payload.apply(10 * n).replace('\'', '"'))
                        .toList());
    }

    private void stops(String row) throws IOException {
        Files.write(
                deliveries,
                List.of("delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,delivered_at", row));
    }

    private static String finding(JsonNode result, String kind) {
        return result.get("findings")
                .valueStream()
                .filter(finding -> finding.get("kind").asText().equals(kind))
                .map(finding -> finding.get("message").asText())
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " in " + result.get("findings")));
    }

    private JsonNode json(int exitCode) throws IOException {
        Run run = check("--json");
        assertThat(run.exitCode()).as(run.out()).isEqualTo(exitCode);
        return JSON.readTree(run.out());
    }

    private Run check(String... options) throws IOException {
        StringWriter out = new StringWriter();
        CheckCommand command = new CheckCommand(variables);
        new CommandLine(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(new StringWriter()))
                .parseArgs(Stream.concat(Stream.of(events.toString(), "--deliveries=" + deliveries), Stream.of(options))
                        .toArray(String[]::new));
        return new Run(command.call(), out.toString());
    }
}
