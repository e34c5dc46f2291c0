package couriereta.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import couriereta.archive.ArchiveOptions;
import couriereta.cli.ChildJvm;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.firehose.ParquetTable;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What a pilot keeps in its folder, cut off at the awkward moments. Closing a stack kills its dynalite. */
class ResumedStackIT {
    @TempDir
    Path data;

    @TempDir
    Path buffers;

    @Test
    void rowsAndTheChangesThatNotifyHasNotTakenOutliveDynalite() {
        try (DataFolder folder = DataFolder.open(data)) {
            try (LocalStack first = LocalStack.resume(Map.of("ETA_STAGE", "dev"), folder)) {
                LocalStream stream = first.dynamo().stream();
                put(first, "a", 1);
                assertThat(take(stream)).containsExactly("INSERT >1");
                put(first, "a", 2);
                put(first, "a", 2);
                assertThatThrownBy(() -> stream.deliverTo(batch -> {
                            throw new IllegalStateException("down");
                        }))
                        .hasMessage("down");
            }

            try (LocalStack second = LocalStack.resume(Map.of("ETA_STAGE", "prod"), folder)) {
                LocalStream stream = second.dynamo().stream();
                put(second, "a", 3);

                assertThat(take(stream)).containsExactly("MODIFY 1>2", "MODIFY 2>3");
                second.dynamo().sweepExpired(Instant.ofEpochSecond(4));
                assertThat(second.dynamo().items(Table.ETAS)).isEmpty();
                assertThat(take(stream)).as("an expiry is no news").isEmpty();
            }
        }
    }

    @Test
    void scansKeepNoOldVersionsOnTheDisk() {
        try (DataFolder folder = DataFolder.open(data);
                LocalStack stack = LocalStack.resume(Map.of(), folder)) {
            String table = stack.settings().resources().etasTable();
            Random random = new Random(1);
            byte[] noise = new byte[300_000];
            put(stack, "a", 1);
            put(stack, "b", 1);
            for (int version = 0; version < 120; version++) {
                random.nextBytes(noise);
                stack.dynamo()
                        .client()
                        .putItem(put -> put.tableName(table)
                                .item(Map.of(
                                        "delivery_id",
                                        AttributeValue.fromS("c"),
                                        "noise",
                                        AttributeValue.fromB(SdkBytes.fromByteArray(noise)))));
                int limit = version % 2 == 0 ? 1 : 10;
                stack.dynamo()
                        .client()
                        .scan(scan -> scan.tableName(table).limit(limit).projectionExpression("delivery_id"));
            }

            // 48 MB were written, and each compaction of files that cannot be deleted adds a copy.
            await().atMost(ChildJvm.PATIENCE)
                    .until(() -> Stream.of(folder.state("tables").toFile().listFiles())
                                    .mapToLong(File::length)
                                    .sum()
                            < 48 << 20);
        }
    }

    @Test
    void webPageCannotReadTheTables() throws Exception {
        try (DataFolder folder = DataFolder.open(data);
                LocalStack stack = LocalStack.resume(Map.of(), folder)) {
            HttpRequest preflight = HttpRequest.newBuilder(stack.endpoints().dynamoDb())
                    .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                    .header("Origin", "https://example.com")
                    .build();

            assertThat(HttpClient.newHttpClient()
                            .send(preflight, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(403);
        }
    }

    @Test
    void folderKeepsItsIdButItsCopyHasAnother() throws IOException {
        try (DataFolder folder = DataFolder.open(data);
                DataFolder copy = DataFolder.open(buffers)) {
            assertThat(folder.id()).isEqualTo(folder.id());
            Files.copy(folder.state("seed"), copy.state("seed"));

            assertThat(copy.id()).isNotEqualTo(folder.id());
        }
    }

    @Test
    void halfWrittenLinesAreDroppedAndTheRestIsKept() throws IOException {
        LocalArchive killed = LocalArchive.resume(data, buffers);
        killed.history().append(fix("a"));
        killed.appendQuarantine(List.of("{}\n".getBytes(UTF_8)));
        Files.writeString(buffers.resolve("history.json"), "{\"driver_id\":\"b", APPEND);
        Files.writeString(killed.quarantineFile(), "{\"rea", APPEND);

        LocalArchive next = LocalArchive.resume(data, buffers);
        next.history().append(fix("c"));

        assertThat(couriersIn(next)).containsExactly("a", "c");
        assertThat(next.quarantineFile()).hasContent("{}");
    }

    @Test
    void bufferThatOutlivedItsParquetIsNotArchivedTwice() throws IOException {
        LocalArchive archive = LocalArchive.resume(data, buffers);
        Path sealed = Files.createDirectories(buffers.resolve("history.sealed")).resolve("left.json");
        Files.write(sealed, fix("a").get(0));
        archive.flush();
        Files.write(sealed, fix("a").get(0));

        assertThat(couriersIn(LocalArchive.resume(data, buffers))).containsExactly("a");
        assertThat(sealed).doesNotExist();
    }

    @Test
    void smallFilesAreMergedOnceQuietButNotUnderAReader(@TempDir Path logs) throws IOException {
        LocalArchive archive = LocalArchive.resume(data, buffers);
        for (String courier : List.of("a", "b", "c")) {
            archive.history().append(fix(courier));
            archive.flush();
        }
        Instant later = Instant.now().plus(Duration.ofHours(2));

        archive.merge(Instant.now());
        try (var reader = ChildJvm.start(logs, Map.of(), Reader.class, "--from=" + data.resolve("history"))) {
            reader.awaitOutput("reading");
            archive.merge(later);
        }
        assertThat(ParquetFolder.filesIn(data, ParquetTable.HISTORY)).hasSize(3);

        archive.merge(later);
        assertThat(ParquetFolder.filesIn(data, ParquetTable.HISTORY)).hasSize(1);
        assertThat(couriersIn(archive)).containsExactly("a", "b", "c");
    }

    @Test
    void busyDayIsMergedAtSixtyFiles() throws IOException {
        LocalArchive archive = LocalArchive.resume(data, buffers);
        archive.history().append(fix("a"));
        archive.flush();
        Path first = ParquetFolder.filesIn(data, ParquetTable.HISTORY).get(0);

        for (int files = 2; files <= 60; files++) {
            Files.copy(first, first.resolveSibling("fixes-%036d.parquet".formatted(files)));
            archive.merge(Instant.now());
            assertThat(ParquetFolder.filesIn(data, ParquetTable.HISTORY)).hasSize(files == 60 ? 1 : files);
        }
    }

    /** Opens an archive as {@code report} does, and keeps it open. */
    static final class Reader {
        @SuppressWarnings("try")
        public static void main(String[] args) throws IOException {
            try (var archive =
                    CommandLine.populateCommand(new ArchiveOptions(), args).open()) {
                System.out.println("reading");
                System.in.readAllBytes();
            }
        }
    }

    private static List<byte[]> fix(String courier) {
        return List.of("{\"driver_id\":\"%s\",\"delivery_date\":\"2026-03-10\"}\n"
                .formatted(courier)
                .getBytes(UTF_8));
    }

    private static List<Object> couriersIn(LocalArchive archive) {
        return archive.history().query("SELECT driver_id FROM history ORDER BY 1").stream()
                .map(row -> row.get(0))
                .toList();
    }

    private static void put(LocalStack stack, String id, int ttl) {
        stack.dynamo()
                .client()
                .putItem(put -> put.tableName(stack.settings().resources().etasTable())
                        .item(Map.of(
                                "delivery_id",
                                AttributeValue.fromS(id),
                                Table.TTL,
                                AttributeValue.fromN(String.valueOf(ttl)))));
    }

    private static List<String> take(LocalStream stream) {
        List<StreamRecord> records = new ArrayList<>();
        stream.deliverTo(records::addAll);
        return records.stream()
                .map(StreamRecord::json)
                .map(json -> json.get("eventName").asText() + " "
                        + json.at("/dynamodb/OldImage/ttl/N").asText() + ">"
                        + json.at("/dynamodb/NewImage/ttl/N").asText())
                .toList();
    }
}
