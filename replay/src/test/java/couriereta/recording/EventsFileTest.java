package couriereta.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.settings.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsFileTest {
    private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    private static final FixDecoder DECODER = new FixDecoder(Mapping.BUILT_IN, ZoneId.of("Europe/Madrid"));

    @TempDir
    Path folder;

    @Test
    void bareFixesKeepTheirBytesAndTheirCouriersPartition() throws IOException {
        List<String> lines = List.of(
                "junk",
                fix("a", 0),
                fix("b", 1).replace("}", ", \"speed_kmh\": NaN}"),
                "\0\0\0\0\7" + fix("a", 5),
                "{\"driver_id\":",
                "[" + fix("a", 15) + "," + fix("a", 10) + "]");

        List<TopicRecord> records = read(String.join("\n", lines));

        assertThat(records).map(EventsFileTest::text).isEqualTo(lines);
        assertThat(records).map(EventsFileTest::second).containsExactly(0L, 0L, 1L, 5L, 5L, 15L);
        assertThat(records).map(TopicRecord::offset).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
        assertThat(records.get(1).partition())
                .isEqualTo(records.get(3).partition())
                .isEqualTo(records.get(5).partition())
                .isNotEqualTo(records.get(2).partition());
    }

    @Test
    void bareTimestampsAreReadAsIngestReadsThem() throws IOException {
        String file =
                "{\"timestamp\":\"2026-03-10 13:00:00\"} {\"timestamp\":1773144001.0} {\"timestamp\":1773144002000}";

        assertThat(read(file)).map(EventsFileTest::second).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aDumpListedPartitionByPartitionComesInOrderOfReceipt() throws IOException {
        StringBuilder dump = new StringBuilder();
        for (int partition = 0; partition < 3; partition++) {
            for (int offset = 0; offset < 100; offset++) {
                dump.append(kcat(partition, offset, 3 * offset + partition, offset % 2 == 0 ? "null" : "\"x\""));
            }
            dump.append("% Reached end of topic\n");
        }

        List<TopicRecord> records = read(dump.toString().getBytes(UTF_8));

        assertThat(records).hasSize(300).map(EventsFileTest::second).isSorted();
        assertThat(records).allMatch(record -> (record.value() == null) == (record.offset() % 2 == 0));
    }

    @Test
    void aPartitionKeepsItsOrderWhenItsTimestampsDoNot() throws IOException {
        List<TopicRecord> records = read(kcat(0, 0, 10, "null") + kcat(0, 1, 5, "null") + kcat(0, 2, 11, "null"));

        assertThat(records).map(EventsFileTest::second).containsExactly(10L, 5L, 11L);
    }

    @Test
    void aStrayRecordTimeIsCappedAtItsNeighbours() throws IOException {
        List<TopicRecord> records = read(kcat(0, 0, 0, "null") + kcat(0, 1, 90_000, "null") + kcat(0, 2, 9, "null"));

        assertThat(records).map(EventsFileTest::second).containsExactly(0L, 9L, 9L);
    }

    @Test
    void aDumpsPayloadKeepsBytesThatAreNotUtf8() throws IOException {
        String payload = "\"\\u0000\\u0000\\u0001\u0086\u00A1{\\\"z\\\":\\\"\u00C3\u00B1\\u00f1\\ud83d\\udcb0\\\"}\"";

        byte[] value = read(kcat(0, 0, 0, payload).getBytes(ISO_8859_1)).get(0).value();

        assertThat(value).startsWith(0, 0, 1, 0x86, 0xA1).endsWith("{\"z\":\"ññ💰\"}".getBytes(UTF_8));
    }

    @Test
    void aDumpsPayloadPastTheCapStillArrivesOversized() throws IOException {
        String payload = "\"" + "\\\"x".repeat(ValueSplitter.MAX_VALUE_BYTES / 3) + "\"";

        List<TopicRecord> records = read(kcat(0, 0, 0, payload) + kcat(0, 1, 1, "\"ok\""));

        assertThat(records.get(0).sizeBytes()).isGreaterThan(1 << 20);
        assertThat(text(records.get(1))).isEqualTo("ok");
    }

    @Test
    void anMskEventGivesItsRecordsAndTombstones() throws IOException {
        List<TopicRecord> records = read("""
                {"eventSource": "aws:kafka",
                 "records": {
                  "gps-1": [{"topic":"gps","partition":1,"offset":7,"timestamp":1773144002000,"value":"e30="}],
                  "gps-0": [{"topic":"gps","partition":0,"offset":3,"timestamp":1773144001000}]}}
                """);

        assertThat(records).map(TopicRecord::offset).containsExactly(3L, 7L);
        assertThat(records).map(EventsFileTest::text).containsExactly(null, "{}");
    }

    @Test
    void quarantineEntriesBecomeTheirRecordsAgainInOrderAndOnce() throws IOException {
        String objects = quarantined(9, "\"payload\":\"{}\",\"index\":4")
                + quarantined(8, "\"payload_base64\":\"eHk=\"")
                + quarantined(9, "\"payload\":\"7\",\"index\":1")
                + quarantined(9, "\"payload\":\"{}\",\"index\":4")
                + quarantined(8, "\"payload_base64\":\"eHk=\"");

        assertThat(read(gzip(objects))).map(EventsFileTest::text).containsExactly("xy", "[7,{}]");
    }

    @Test
    void everyFormThatNamesItsTopicHandsTheNameToIngest() throws IOException {
        String msk = "{\"records\":{\"gps-0\":[{\"partition\":0,\"offset\":3,\"timestamp\":1773144001000}]}}";
        String element = quarantined(9, "\"topic\":\"gps\",\"payload\":\"{}\",\"index\":4");
        String nameless = kcat(0, 0, 0, "null").replace("\"topic\":\"gps\",", "");

        for (String file : List.of(
                kcat(0, 0, 0, "null"),
                msk,
                msk.replace("gps-0", "any").replace("[{", "[{\"topic\":\"gps\","),
                element,
                nameless + kcat(0, 1, 1, "null"))) {
            var partitions = KafkaEvents.of(read(file)).getRecords();

            assertThat(partitions).as(file).containsOnlyKeys("gps-0");
            assertThat(partitions.get("gps-0"))
                    .allMatch(record -> record.getTopic().equals("gps"));
        }
        assertThat(read(nameless)).map(TopicRecord::topic).containsExactly("driver.location");
        assertThat(read(fix("a", 0))).map(TopicRecord::topic).containsExactly("driver.location");
    }

    @Test
    void twoTopicsAreRefusedBecauseTheirPositionsCollide() {
        String record = "[{\"partition\":0,\"offset\":3,\"timestamp\":1773144001000}]";

        assertRefused(
                kcat(0, 0, 0, "null") + kcat(0, 0, 0, "null").replace("gps", "other"),
                "line 2: records of two topics, gps and other, whose partitions and offsets would collide");
        assertRefused("{\"records\":{\"a-0\":" + record + ",\"b-0\":" + record + "}}", "two topics, a and b");
        assertRefused(
                quarantined(1, "\"topic\":\"a\",\"payload\":\"x\"")
                        + quarantined(1, "\"topic\":\"b\",\"payload\":\"y\""),
                "two topics, a and b");
    }

    @Test
    void iterationsAreIndependentAndValuesOfAnyLengthStayWhole() throws IOException {
        List<String> payloads = new ArrayList<>();
        StringBuilder dump = new StringBuilder();
        for (int offset = 0; offset < 2000; offset++) {
            payloads.add(String.valueOf(offset % 10).repeat(offset * 37 % 10_000));
            dump.append(kcat(offset % 3, offset, offset, '"' + payloads.get(offset) + '"'));
        }

        try (EventsFile events = EventsFile.open(Files.writeString(folder.resolve("dump"), dump), DECODER, folder)) {
            Iterator<TopicRecord> begun = events.iterator();
            begun.next();

            assertThat(events).map(EventsFileTest::text).isEqualTo(payloads);
            assertThat(begun).toIterable().map(EventsFileTest::text).isEqualTo(payloads.subList(1, 2000));
        }
    }

    @Test
    void theScratchFolderIsLeftEmpty() throws IOException {
        Path scratch = Files.createDirectory(folder.resolve("it's [scratch]"));
        Path good = Files.writeString(folder.resolve("good"), kcat(0, 0, 0, "null"));
        Path bad = Files.writeString(folder.resolve("bad"), kcat(0, 0, 0, "null") + "junk");

        EventsFile.open(good, DECODER, scratch).close();
        assertThatThrownBy(() -> EventsFile.open(bad, DECODER, scratch)).hasMessageContaining("line 2");

        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void anUnusableScratchFolderIsNamedWithItsDisk() throws IOException {
        Path file = Files.writeString(folder.resolve("fixes"), fix("a", 0));

        assertThatThrownBy(() -> EventsFile.open(file, DECODER, file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(file + ", on the disk " + Files.getFileStore(file), "TMPDIR");
    }

    @Test
    void anEmptyFileHasNoRecords() throws IOException {
        assertThat(read("\n")).isEmpty();
        assertThat(read("[]")).isEmpty();
    }

    @Test
    void anUnusableFileIsRefusedWithItsCause() throws IOException {
        byte[] zipped = gzip(fix("a", 0));
        assertRefused(Arrays.copyOf(zipped, zipped.length - 10), "cut short");

        assertRefused("driver_id,lat\na,1\n", "line 1: found no valid JSON object");
        assertRefused(kcat(0, 0, 0, "null") + "\n{\"topic\":", "line 3: this is not JSON");
        assertRefused(kcat(0, -1, 0, "null"), "line 1: `offset`");
        assertRefused(kcat(7, 0, 0, "null").replace(":7,", ":NaN,"), "line 1: `partition`");
        assertRefused("{\"partition\":0,\"offset\":0,\"ts\":-1,\"payload\":null}", "line 1: `ts`");
        assertRefused(fix("a", 0) + "\n" + kcat(0, 0, 0, "null"), "line 2: a Kafka record");
        assertRefused(quarantined(0, "\"payload_base64\":\"!\""), "not base64");
        assertThatThrownBy(() -> EventsFile.open(folder.resolve("absent"), DECODER))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("absent");
    }

    @Test
    void fileThatPowerShellSavedIsRead() throws IOException {
        assertThat(read((fix("ñ", 0) + "\r\n").getBytes(UTF_16)))
                .map(EventsFileTest::text)
                .containsExactly(fix("ñ", 0));
    }

    private void assertRefused(String file, String cause) {
        assertRefused(file.getBytes(UTF_8), cause);
    }

    private void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> read(file)).isInstanceOf(UsageException.class).hasMessageContaining(cause);
    }

    private static String fix(String courier, int second) {
        return "{\"driver_id\":\"" + courier + "\",\"timestamp\":\"" + NOON.plusSeconds(second) + "\"}";
    }

    private static String kcat(int partition, int offset, int second, String payload) {
        return "{\"topic\":\"gps\",\"partition\":%d,\"offset\":%d,\"ts\":%d,\"key\":null,\"payload\":%s}\n"
                .formatted(partition, offset, NOON.plusSeconds(second).toEpochMilli(), payload);
    }

    private static String quarantined(int offset, String payload) {
        return "{\"reason\":\"jump\",\"partition\":0,\"offset\":%d,\"ts\":1773144000000,%s}".formatted(offset, payload);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static String text(TopicRecord record) {
        return record.value() == null ? null : new String(record.value(), UTF_8);
    }

    private static long second(TopicRecord record) {
        return record.receivedAt().getEpochSecond() - NOON.getEpochSecond();
    }

    private List<TopicRecord> read(String file) throws IOException {
        return read(file.getBytes(UTF_8));
    }

    private List<TopicRecord> read(byte[] file) throws IOException {
        List<TopicRecord> records = new ArrayList<>();
        try (EventsFile events = EventsFile.open(Files.write(folder.resolve("events"), file), DECODER, folder)) {
            events.forEach(records::add);
            assertThat(events.size()).isEqualTo(records.size());
        }
        return records;
    }
}
