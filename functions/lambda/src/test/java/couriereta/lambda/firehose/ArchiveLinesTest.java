package couriereta.lambda.firehose;

import static couriereta.testing.Samples.NOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.ingest.Archive;
import couriereta.lambda.mapping.Mapping;
import couriereta.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveLinesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HistoryLine HISTORY = new HistoryLine(ZoneId.of("Europe/Madrid"));
    private static final Instant LATE_EVENING = Instant.parse("2026-05-05T22:30:00Z");
    private static final Archive.Entry ENTRY = new Archive.Entry(
            new Fix(
                    Samples.receipt(2, 7, LATE_EVENING.plusSeconds(40)),
                    Mapping.V2.toSchema(),
                    "c\"",
                    null,
                    LATE_EVENING,
                    Samples.START,
                    36.0,
                    null,
                    8.0,
                    80.0),
            "d",
            true);

    @Test
    void historyRecordHasTheLocalDateAndLeavesOutTheUnknown() throws IOException {
        assertThat(JSON.readTree(Packer.records(List.of(ENTRY), HISTORY).get(0)))
                .isEqualTo(JSON.readTree("""
                {"driver_id":"c\\"","delivery_id":"d","event_time":1778020200000,"received_at":1778020240000,
                 "lat":40.4,"lon":-3.7,"speed_kmh":36,"accuracy_m":8,"battery_pct":80,"late":true,
                 "source_schema":"v2","kafka_partition":2,"kafka_offset":7,"delivery_named":false,"delivery_date":"2026-05-06"}"""));
    }

    @Test
    void recordHoldsUpToFiveHundredLines() {
        assertThat(Packer.records(Collections.nCopies(1001, ENTRY), HISTORY))
                .extracting(record -> new String(record, UTF_8).lines().count())
                .containsExactly(500L, 500L, 1L);
    }

    @Test
    void quarantineKeepsTextAsTextAndOtherBytesAsBase64() throws IOException {
        assertThat(quarantined("\0{ñ".getBytes(UTF_8)).get("payload").asText()).isEqualTo("\0{ñ");
        assertThat(quarantined(new byte[] {-1, 2}).get("payload_base64").binaryValue())
                .containsExactly(-1, 2);
    }

    @ParameterizedTest
    @CsvSource({"163840, false", "163841, false", "757760, false", "757761, true", "5000000, true"})
    void entryFitsOneRecordWhateverTheValue(int bytes, boolean truncated) throws IOException {
        assertThat(quarantined(new byte[bytes]).has("truncated")).isEqualTo(truncated);
    }

    @Test
    void callsStayWithinFourMebibytesAndFiveHundredRecords() {
        List<byte[]> large =
                Packer.records(Collections.nCopies(9, rejection(new byte[2_000_000])), new QuarantineLine());

        assertThat(Packer.calls(large)).extracting(List::size).containsExactly(4, 4, 1);
        assertThat(Packer.calls(Collections.nCopies(501, new byte[1])))
                .extracting(List::size)
                .containsExactly(500, 1);
    }

    private static JsonNode quarantined(byte[] value) throws IOException {
        byte[] record =
                Packer.records(List.of(rejection(value)), new QuarantineLine()).get(0);
        assertThat(record.length).isLessThanOrEqualTo(1000 * 1024);
        return JSON.readTree(record);
    }

    private static Rejection rejection(byte[] value) {
        return new Rejection(
                new Receipt("t".repeat(249), new RecordPosition(0, 0, 0), NOON, NOON, ByteBuffer.wrap(value)),
                null,
                Reason.MALFORMED,
                "\0".repeat(600));
    }
}
