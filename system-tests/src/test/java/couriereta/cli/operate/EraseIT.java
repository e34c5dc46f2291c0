package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.cli.Cli;
import couriereta.estimate.EtaRow;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.ParquetFolder;
import couriereta.local.ScratchFolder;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class EraseIT extends StageFixture {
    private static final Pattern ERASED = Pattern.compile("DRV-0001(?!\\d)");
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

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
                        "1 states",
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
    void replaysFolderIsErasedByASecondRunAfterTheFirstBrokeOff(@TempDir Path folder) throws IOException {
        Path out = folder.resolve("out");
        Cli.run("simulate", "--couriers=3", "--minutes=25", "--out", folder);
        Cli.run(
                "replay",
                folder.resolve("events.jsonl"),
                "--deliveries",
                folder.resolve("deliveries.csv"),
                "--out",
                out);
        String report = Cli.run("report", "--from", out, "--csv").out();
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

        assertThat(Cli.run("erase", "--courier=DRV-0001", "--from", out, "--yes")
                        .err())
                .contains("cannot write");
        Files.delete(obstacle);
        assertThat(Cli.run("erase", "--courier=DRV-0001", "--from", out, "--yes")
                        .out())
                .containsIgnoringWhitespaces("0 fixes in the history")
                .contains("Erased.");

        assertThat(textOf(out)).doesNotContainPattern(ERASED);
        assertThat(linesOfOthers(out)).isEqualTo(others);
        assertThat(Cli.run("report", "--from", out, "--csv").out()).isEqualTo(report);
        assertThat(Cli.run("explain", theirs, "--from", out).out())
                .contains(theirs, "arrived")
                .doesNotContain("null");
        assertThat(Cli.run("erase", "--courier=DRV-0001", "--from", out).out()).contains("nothing to erase");
        assertThat(Cli.run("erase", "--courier=DRV-0001", "--from", folder).err())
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
      """)
    void lineWithoutACourierGoesByItsPayload(String courier, String payload, boolean theirs) {
        QuarantinedFix line =
                new QuarantinedFix(JSON.createObjectNode().put("ts", 1).put("payload", payload));

        assertThat(line.isOf(courier, FixDecoder.of(stack.settings()))).isEqualTo(theirs);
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
                Sql sql = new Sql(scratch)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().endsWith(".parquet")) {
                    sql.forEach(
                            "SELECT CAST(whole AS VARCHAR) FROM " + Sql.parquet(List.of(file)) + " whole",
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
