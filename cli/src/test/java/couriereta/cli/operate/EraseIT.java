package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.cli.AllCommands;
import couriereta.estimate.EtaRow;
import couriereta.geo.Position;
import couriereta.incident.Dispatcher;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.OrdersHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.StopLookup;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.lambda.orders.OrderSources;
import couriereta.local.DuckDb;
import couriereta.local.KafkaEvents;
import couriereta.local.ParquetFolder;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.notify.RowChange;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class EraseIT extends StageFixture {
    private static final Pattern ERASED = Pattern.compile("DRV-0001(?!\\d)");
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    @BeforeEach
    void emptyTheTables() {
        stack.deliveries().clear();
        stack.dynamo().clear();
    }

    @Test
    void stageLosesOneCourierAndKeepsOneWhoseIdStartsTheSame() throws IOException {
        order(now.minusSeconds(60), stop("A", "DRV-0001", now), stop("B", "DRV-00012", now));
        ingest(
                now,
                Map.of(),
                fix("DRV-0001", now, 40.4, 5),
                fix("DRV-00012", now, 40.41, 5),
                fix("DRV-0001", now, 10, 5),
                fix("DRV-00012", now, 10, 5),
                "{\"driver_id\":\"DRV-0001\",\"lat\":40.",
                "{\"driver_id\":\"DRV-00012\",\"lat\":40.");
        Map<String, AttributeValue> was = rowOf("A");
        String before = textOf(bucket);

        assertThat(run("erase", "--courier=DRV-0001", "--dry-run").out())
                .containsIgnoringWhitespaces(
                        "1 fixes in the history",
                        "2 lines in the quarantine",
                        "1 items that hold their state",
                        "1 rows",
                        "still gives them 1 open",
                        "Nothing was changed",
                        "Kafka");
        assertThat(answering("no\n", "erase", "--courier=DRV-0001").exitCode()).isEqualTo(2);
        assertThat(textOf(bucket)).isEqualTo(before);
        assertThat(answering("yes\n", "erase", "--courier=DRV-0001").out()).contains("Erased.");

        assertThat(textOf(bucket)).doesNotContainPattern(ERASED);
        assertThat(textOf(bucket).lines())
                .filteredOn(line -> line.contains("DRV-00012"))
                .hasSize(3);
        assertThat(stack.dynamo().items(Table.TRACKS))
                .extracting(item -> item.get("driver_id").s())
                .containsExactly("DRV-00012");
        assertThat(stack.dynamo().rows())
                .extracting(EtaRow::deliveryId, EtaRow::courierId)
                .containsExactlyInAnyOrder(tuple("A", null), tuple("B", "DRV-00012"));
        assertThat(was).containsKey("announced_arrival");
        assertThat(rowOf("A")).doesNotContainKeys("lat", "lon", "motion", "estimated_arrival", "announced_arrival");
        assertThat(StreamRecord.of(was, rowOf("A"), now).change())
                .as("what notify would announce")
                .isNull();
    }

    @Test
    void tableOfOrdersLosesTheCourierForGoodAndKeepsTheOthersRoutes() {
        String order = """
                {"delivery_id":"%s","dest_lat":40.42,"dest_lon":-3.7,"promised_eta":"%s","driver_id":"%s","status":"%s"}""";
        List<String> values = Stream.of(
                        "closed DRV-0001 assigned",
                        "closed DRV-0001 delivered",
                        "old DRV-0001 delivered",
                        "handed DRV-0001 assigned",
                        "handed DRV-00012 assigned",
                        "theirs DRV-0001 assigned",
                        "theirs DRV-00012 assigned")
                .map(line -> line.split(" ", -1))
                .map(words -> order.formatted(words[0], now, words[1], words[2]))
                .toList();
        List<TopicRecord> records = IntStream.range(0, values.size())
                .mapToObj(at -> new TopicRecord(0, at, now, values.get(at).getBytes(UTF_8)))
                .toList();
        deployed.put("ETA_ORDERS_TOPIC", "orders");
        Platform platform = stack.endpoints().platform(Settings.from(deployed), Clock.systemUTC(), line -> {});
        OrdersHandler orders = new OrdersHandler(platform);
        try {
            orders.run(KafkaEvents.of(records.subList(0, 6)), context());

            assertThat(run("erase", "--courier=DRV-0001", "--yes").out()).contains("5 items in the table of orders");
            assertThat(ownersIn(platform)).containsExactlyInAnyOrder("handed DRV-00012", "theirs DRV-0001");

            orders.run(KafkaEvents.of(records), context());
            run("erase", "--courier=DRV-0001", "--yes");
            orders.run(KafkaEvents.of(records), context());

            assertThat(stack.dynamo().items(Table.ORDERS).toString()).doesNotContainPattern(ERASED);
            assertThat(ownersIn(platform)).containsExactlyInAnyOrder("handed DRV-00012", "theirs DRV-00012");
        } finally {
            deployed.clear();
            platform.clients().close();
        }
    }

    private static List<String> ownersIn(Platform platform) {
        DeliverySource source = OrderSources.of(platform.settings(), platform.clients(), platform.clock())
                .open(platform.calls(Duration.ofMinutes(1)));
        return source.rowsOf(source.digests(Set.of()).values()).stream()
                .map(row -> row.id() + " " + row.owner())
                .toList();
    }

    @Test
    void vanLosesEveryItemOfItsStateAndItsIncidentWithoutAnAnnouncement() throws IOException {
        order(
                now.minusSeconds(60),
                Stream.concat(
                                IntStream.range(0, 80)
                                        .mapToObj(n -> new Delivery(
                                                "V" + n,
                                                new Position(40.5 + 0.002 * n, -3.7),
                                                now.plusSeconds(300),
                                                "centro",
                                                "bakery",
                                                "van",
                                                n)),
                                Stream.of(new Delivery(
                                        "W",
                                        new Position(40.6, -3.7),
                                        now.plusSeconds(300),
                                        "centro",
                                        "bakery",
                                        "van-2",
                                        1)))
                        .toArray(Delivery[]::new));
        ingest(now.plusSeconds(1), Map.of(), fix("van", now, 40.4, 5), fix("van-2", now, 40.4, 5));
        Map<String, AttributeValue> open = itemsOf(Table.INCIDENTS, "van").get(0);
        int stateItems = itemsOf(Table.TRACKS, "van").size();
        Platform platform = stack.platform(new ManualClock(now), line -> {});
        new BoardApi(platform, BoardApi.Host.SERVER, "test", null)
                .act(
                        "{\"action\": \"take\", \"incident_id\": \""
                                + open.get("incident_id").s() + "\"}",
                        new Dispatcher("7", "Eva"));
        EtaRow last = stack.dynamo().rows().stream()
                .filter(row -> row.deliveryId().equals("V0"))
                .findAny()
                .orElseThrow();
        StopLookup lookup = StopLookup.of(
                stack.dynamo().client(), stack.settings().resources(), platform.calls(Duration.ofMinutes(1)));
        lookup.follow(List.of(new RowChange.Removed(last, now)));
        notify(StreamRecord.of(null, open, now));
        assertThat(stateItems).isGreaterThan(1);

        assertThat(run("erase", "--courier=van", "--yes").out())
                .containsIgnoringWhitespaces(
                        "1 events in the timeline",
                        stateItems + " items that hold their state",
                        "80 rows",
                        "3 items of dispatchers' actions",
                        "Erased.");

        assertThat(stack.dynamo().items(Table.ACTIONS)).isEmpty();
        assertThat(stack.dynamo().items(Table.LOOKUP).toString()).contains("V0").doesNotContain("van");

        assertThat(itemsOf(Table.TRACKS, "van")).isEmpty();
        assertThat(itemsOf(Table.INCIDENTS, "van-2")).hasSize(1);
        Map<String, AttributeValue> left = stack.dynamo().items(Table.INCIDENTS).stream()
                .filter(item -> item.get("incident_id").equals(open.get("incident_id")))
                .findAny()
                .orElseThrow();
        assertThat(left).containsOnlyKeys("incident_id", "erased");
        assertThat(notify(StreamRecord.of(open, left, now), StreamRecord.of(left, null, now)))
                .containsEntry("Notifications", 0L)
                .containsEntry("NotificationsSkipped", 0L);
        assertThat(ParquetFolder.filesIn(bucket, ParquetTable.TIMELINE))
                .as("the one file held nothing else")
                .isEmpty();
        new WatchHandler(stack.platform(new ManualClock(now.plusSeconds(2)), line -> {})).run(context());
        assertThat(stack.dynamo().items(Table.INCIDENTS)).doesNotContain(left);
    }

    @Test
    void replaysResultsLoseTheCouriersIncidentsAndKeepTheOthers(@TempDir Path folder) throws IOException {
        Path out = replay(folder, """
                A,40.6,-3.7,2026-05-05T12:15Z,centro,bakery,ana,,2026-05-05T12:08Z
                B,40.6,-3.7,2026-05-05T12:15Z,centro,bakery,ben,,2026-05-05T12:08Z
                """);
        List<String> incidents = incidentsIn(out);
        assertThat(incidents)
                .as("opened and closed, in the timeline and in notifications.jsonl")
                .filteredOn(line -> line.contains("ana"))
                .hasSizeGreaterThanOrEqualTo(4);

        assertThat(AllCommands.run("erase", "--courier=ana", "--from", out, "--yes")
                        .out())
                .contains("Erased.");

        assertThat(incidentsIn(out))
                .isNotEmpty()
                .containsExactlyElementsOf(
                        incidents.stream().filter(line -> line.contains("ben")).toList());
        assertThat(textOf(out)).doesNotContain("ana").contains("(erased)");
        assertThat(AllCommands.run("erase", "--courier=ana", "--from", out).out())
                .contains("nothing to erase");
    }

    private static List<String> incidentsIn(Path archive) throws IOException {
        return textOf(archive)
                .lines()
                .filter(line -> line.matches(".*incident_(opened|worsened|closed).*"))
                .toList();
    }

    private static List<Map<String, AttributeValue>> itemsOf(Table table, String courier) {
        return stack.dynamo().items(table).stream()
                .filter(item -> AttributeValue.fromS(courier).equals(item.get("driver_id")))
                .toList();
    }

    private Map<String, Long> notify(StreamRecord... records) {
        Map<String, Long> counts =
                new NotifyHandler(stack.platform(new ManualClock(now), line -> {})).run(List.of(records), context());
        stack.archive().flush();
        return counts;
    }

    @Test
    void replaysFolderIsErasedByASecondRunAfterTheFirstBrokeOff(@TempDir Path folder) throws IOException {
        Path out = folder.resolve("out");
        AllCommands.run("simulate", "--couriers=3", "--minutes=25", "--out", folder);
        AllCommands.run(
                "replay",
                folder.resolve("events.jsonl"),
                "--deliveries",
                folder.resolve("deliveries.csv"),
                "--out",
                out);
        String report = AllCommands.run("report", "--from", out, "--csv").out();
        String theirs = Files.readAllLines(out.resolve("notifications.jsonl")).stream()
                .filter(line -> line.contains("courier-eta.arrived"))
                .flatMap(line -> Pattern.compile("DEL-0001-\\d+").matcher(line).results())
                .findFirst()
                .orElseThrow()
                .group();
        List<String> others = linesOfOthers(out);
        assertThat(textOf(out)).containsPattern(ERASED);
        // The history goes first, and then the draft of the timeline cannot be written.
        Path obstacle = Files.createDirectories(
                ParquetFolder.filesIn(out, ParquetTable.TIMELINE).get(0).resolveSibling(".courier-eta-draft/kept"));

        assertThat(AllCommands.run("erase", "--courier=DRV-0001", "--from", out, "--yes")
                        .err())
                .contains("cannot write");
        Files.delete(obstacle);
        assertThat(AllCommands.run("erase", "--courier=DRV-0001", "--from", out, "--yes")
                        .out())
                .containsIgnoringWhitespaces("0 fixes in the history")
                .contains("Erased.");

        assertThat(textOf(out)).doesNotContainPattern(ERASED);
        assertThat(linesOfOthers(out)).isEqualTo(others);
        assertThat(AllCommands.run("report", "--from", out, "--csv").out()).isEqualTo(report);
        assertThat(AllCommands.run("explain", theirs, "--from", out).out())
                .contains(theirs, "arrived")
                .doesNotContain("null");
        assertThat(AllCommands.run("erase", "--courier=DRV-0001", "--from", out).out())
                .contains("nothing to erase");
        assertThat(AllCommands.run("erase", "--courier=DRV-0001", "--from", folder)
                        .err())
                .contains("holds no history");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      17 | {"driver_id":17,"lat":       | true
      17 | {"driver_id":"170","battery":17 | false
      17 | {"driver_id":"17.0","timestamp":1,"lat":1,"lon":1} | true
      ana | {"driver_id":"ben","note":"ana","timestamp":1,"lat":1,"lon":1} | false
      ana | ana,40.4,-3.7 | true
      ana | ana.maria,40.4,-3.7 | false
      José-7 | {"who":"Jos\\u00e9-7","y":40.4} | true
      José-7 | {"driver_id":"Jos\\u00E9-7","note":"\\u00 | true
      José-7 | "{\\"driver_id\\":\\"Jos\\\\u00e9-7\\",\\"lat | true
      José-7 | id=Jos%C3%A9-7&lat=40.4 | true
      José-7 | {"driver_id":"Jos\\u00e9-70","lat": | false
      Jos | {"driver_id":"Jos\\u00e9-7","lat": | false
      Jos | {"driver_id":"José-7","lat": | false
      Jos | id=Jos%C3%A9-7&lat=40.4 | false
      mad/7 | {"driver_id":"mad\\/7","lat": | true
      ana | {"note":"from\\nana","lat": | true
      17 | "{\\"driver_id\\":17,\\"lat | true
      """)
    void lineWithoutACourierGoesByItsPayload(String courier, String payload, boolean theirs) {
        QuarantinedFix line =
                new QuarantinedFix(JSON.createObjectNode().put("ts", 1).put("payload", payload));

        assertThat(line.isOf(courier, FixDecoder.of(stack.settings()))).isEqualTo(theirs);
    }

    @Test
    void copyOfABucketLosesEachSpellingInWholeAndCutOffLines(@TempDir Path copy) throws IOException {
        Path file =
                Files.createDirectories(copy.resolve("quarantine/2026-05-05")).resolve("part.jsonl.gz");
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
            out.write(linesSpelling("-7") + linesSpelling("-70"));
        }

        assertThat(AllCommands.run("erase", "--courier=José-7", "--from", copy, "--yes")
                        .out())
                .containsIgnoringWhitespaces("6 lines in the quarantine");

        assertThat(textOf(copy)).isEqualTo(linesSpelling("-70"));
    }

    /** Escaped in the payload, escaped in the key, and in Latin-1; each whole and cut off. */
    private static String linesSpelling(String number) {
        String payload = "{\"who\":\"Jos\\u00e9" + number + "\",\"y\":40.4}";
        return Stream.of(
                        JSON.createObjectNode().put("payload", payload),
                        JSON.createObjectNode()
                                .put("key", "\"Jos\\u00e9" + number + "\"")
                                .put("payload", "no JSON"),
                        JSON.createObjectNode()
                                .put(
                                        "payload_base64",
                                        payload.replace("\\u00e9", "é").getBytes(ISO_8859_1)))
                .map(ObjectNode::toString)
                .map(line -> line + "\n" + line.substring(0, line.length() - 5) + "\n")
                .collect(Collectors.joining());
    }

    @Test
    void doorGoesFromTheEventsAndRowsOfTheTimeBeforeAndAfterTheyHadTheDelivery(@TempDir Path folder)
            throws IOException {
        Path out = replayAHandOver(folder);
        String report = AllCommands.run("report", "--from", out, "--csv").out();

        assertThat(AllCommands.run("erase", "--courier=ana", "--from", out, "--yes")
                        .out())
                .contains("other events and rows with the door");

        assertThat(textOf(out)).doesNotContain("40.4321", "3.7654").contains("40.4987", "ben");
        assertThat(AllCommands.run("report", "--from", out, "--csv").out()).isEqualTo(report);
        assertThat(AllCommands.run("erase", "--courier=ana", "--from", out).out())
                .contains("nothing to erase");
    }

    @Test
    void doorThatAnEarlierErasureLeftIsFoundThoughNothingNamesTheCourier(@TempDir Path folder)
            throws IOException, SQLException {
        Path events = ParquetFolder.filesIn(replayAHandOver(folder), ParquetTable.TIMELINE)
                .get(0);
        Path copy = folder.resolve("copy");
        Path day = Files.createDirectories(copy.resolve("timeline/event_date=2026-05-05"));
        try (ScratchFolder scratch = new ScratchFolder();
                ArchiveDatabase sql = new ArchiveDatabase(scratch)) {
            new ParquetErasure(sql, "ana").copyBlanked(events, Set.of(), day.resolve("events.parquet"));
        }
        assertThat(textOf(copy)).contains("(erased)", "40.4321");

        assertThat(AllCommands.run("erase", "--courier=ana", "--from", copy, "--yes")
                        .out())
                .contains("Erased.");

        assertThat(textOf(copy)).doesNotContain("40.4321").contains("40.4987");
    }

    /** A is overdue with no courier, then ana's, then ben's. B is ben's all along. */
    private static Path replayAHandOver(Path folder) throws IOException {
        return replay(folder, """
                A,40.4321,-3.7654,2026-05-05T11:00Z,centro,bakery,,,2026-05-05T12:03Z
                A,40.4321,-3.7654,2026-05-05T11:00Z,centro,bakery,ana,2026-05-05T12:03Z,2026-05-05T12:06Z
                A,40.4321,-3.7654,2026-05-05T11:00Z,centro,bakery,ben,2026-05-05T12:06Z,2026-05-05T12:09Z
                B,40.4987,-3.7,2026-05-05T13:00Z,centro,bakery,ben,,2026-05-05T12:09Z
                """);
    }

    /** Ana and ben stand from noon for ten minutes. */
    private static Path replay(Path folder, String orders) throws IOException {
        Path deliveries = Files.writeString(
                folder.resolve("deliveries.csv"),
                "delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,created_at,delivered_at\n"
                        + orders);
        Path events = Files.write(
                folder.resolve("events.jsonl"),
                IntStream.rangeClosed(0, 10)
                        .mapToObj(
                                minute -> Instant.parse("2026-05-05T12:00:00Z").plusSeconds(60L * minute))
                        .flatMap(at -> Stream.of(fix("ana", at, 40.4, 5), fix("ben", at, 40.41, 5)))
                        .toList());
        Path out = folder.resolve("out");
        assertThat(AllCommands.run("replay", events, "--deliveries", deliveries, "--out", out)
                        .exitCode())
                .isZero();
        return out;
    }

    private static Cli answering(String answer, String... arguments) {
        InputStream terminal = System.in;
        System.setIn(new ByteArrayInputStream(answer.getBytes(UTF_8)));
        try {
            return run(arguments);
        } finally {
            System.setIn(terminal);
        }
    }

    private static Map<String, AttributeValue> rowOf(String id) {
        return stack.dynamo().items(Table.ETAS).stream()
                .filter(item -> item.get("delivery_id").s().equals(id))
                .findAny()
                .orElseThrow();
    }

    private static List<String> linesOfOthers(Path archive) throws IOException {
        return textOf(archive)
                .lines()
                .filter(line -> line.contains("DRV-0002"))
                .sorted()
                .toList();
    }

    /** Every file, whatever its format. */
    private static String textOf(Path archive) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> tree = Files.walk(archive);
                ScratchFolder scratch = new ScratchFolder();
                ArchiveDatabase sql = new ArchiveDatabase(scratch)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().endsWith(".parquet")) {
                    sql.forEach(
                            "SELECT CAST(whole AS VARCHAR) FROM " + DuckDb.parquet(List.of(file)) + " whole",
                            row -> text.append(row.getString(1)).append('\n'));
                } else {
                    try (BufferedReader lines = QuarantinedFix.open(file.toString(), file)) {
                        lines.lines().forEach(line -> text.append(line).append('\n'));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
        return text.toString();
    }
}
