package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.TopicRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What kafka-console-consumer, kcat -K and rpk print. */
class ConsumerDumpsTest {
    private static final String FIX = "{\"driver_id\":\"ñ\",\t\"timestamp\":1773144000}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LogAppendTime:1773144000000\tC 1\t%s",
                "CreateTime:1773144000000\tPartition:3\tOffset:9\tNO_HEADERS\tC 1\t%s\r\nProcessed a total of 1 messages",
                "[2026-03-10 12:00:00,000] WARN slow\nCreateTime:1773144000000\tOffset:9\tC 1\t%s",
                "NO_TIMESTAMP\tC 1\t%s",
                "C 1\t%s\n^CProcessed a total of 1 messages"
            })
    void consoleLineGivesItsTimeKeyAndValue(String form) throws IOException {
        assertThat(read(form.formatted(FIX))).containsExactly("1773144000000 C 1 " + FIX);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CreateTime:1773144000000    C-1    %s",
                "CreateTime:1773144000000 | C-1 | %s",
                "C-1:%s",
                "C-1-%s"
            })
    void separatorNeedNotBeATab(String form) throws IOException {
        String fix = FIX.replace("\t", " ");

        assertThat(read(form.formatted(fix))).containsExactly("1773144000000 C-1 " + fix);
    }

    @Test
    void recordsWithoutOffsetsAreSortedAndNumberedWhateverTheirValues() throws IOException {
        String pretty = "{\n  \"a\": 1\n}";

        List<TopicRecord> records = records("CreateTime:3000\t{\"id\":1}\t" + FIX + "\nCreateTime:1000\tnull\tnull\n"
                + "CreateTime:2000\tuser:ana,b:c\tk\t" + pretty + "\nCreateTime:2000\tjunk\n");

        assertThat(records)
                .map(ConsumerDumpsTest::describe)
                .containsExactly("1000 null null", "2000 k " + pretty, "2000 null junk", "3000 {\"id\":1} " + FIX);
        assertThat(records).map(TopicRecord::offset).containsExactly(0L, 1L, 2L, 3L);
        assertThat(records.get(1).headers())
                .map(header -> header.name() + "=" + text(header.value()))
                .containsExactly("user=ana", "b=c");
    }

    @Test
    void lineWithoutATimeInATimedDumpIsNamed() {
        assertThatThrownBy(() -> read("CreateTime:1000\t" + FIX + "\nwhat"))
                .hasMessageContaining("line 2: this has no CreateTime");
    }

    @Test
    void rpkGivesPositionsKeysHeadersAndTombstones() throws IOException {
        List<TopicRecord> records = records("""
                {
                  "topic": "gps",
                  "key": "C1",
                  "value": "{\\"a\\":1}",
                  "headers": [{"key": "user", "value": "ana"}],
                  "timestamp": 1773144000000,
                  "partition": 2,
                  "offset": 7
                }
                {"topic":"gps","key":"C1","timestamp":1773144001000,"partition":2,"offset":8}
                """);

        assertThat(records)
                .map(ConsumerDumpsTest::describe)
                .containsExactly("1773144000000 C1 {\"a\":1}", "1773144001000 C1 null");
        assertThat(records)
                .map(record -> record.topic() + record.partition() + record.offset())
                .containsExactly("gps27", "gps28");
        assertThat(text(records.get(0).headers().get(0).value())).isEqualTo("ana");
    }

    private List<String> read(String dump) throws IOException {
        return records(dump).stream().map(ConsumerDumpsTest::describe).toList();
    }

    private List<TopicRecord> records(String dump) throws IOException {
        List<TopicRecord> records = new ArrayList<>();
        FixDecoder decoder = new FixDecoder(Mapping.BUILT_IN, ZoneOffset.UTC);
        try (EventsFile events = EventsFile.open(Files.writeString(folder.resolve("dump"), dump), decoder, folder)) {
            events.forEach(records::add);
        }
        return records;
    }

    private static String describe(TopicRecord record) {
        return record.receivedAt().toEpochMilli() + " " + text(record.key()) + " " + text(record.value());
    }

    private static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
