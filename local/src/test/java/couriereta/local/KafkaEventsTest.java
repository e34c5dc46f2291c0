package couriereta.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaEventsTest {
    private static final Instant NOON = Instant.parse("2026-05-05T12:00:00Z");

    @Test
    void recordsAreReadAsTheHandlerReadsTheirEvent(@TempDir Path folder) throws IOException {
        Path mapping = Files.writeString(folder.resolve("mapping.yaml"), """
                schemas:
                  - {name: own, driver_id: $key, delivery_id: "$header.order", timestamp: /at, lat: /y, lon: /x}
                """);
        FixDecoder decoder = FixDecoder.of(Settings.from(Map.of("ETA_MAPPING", mapping.toString())));
        byte[] fix = bytes("{\"at\":\"2026-05-05T12:00:00Z\",\"y\":40.4,\"x\":-3.7}");
        List<TopicRecord> records = List.of(
                new TopicRecord(1, 7, NOON.plusSeconds(9), fix)
                        .withKeyAndHeaders(
                                bytes("c1"),
                                List.of(
                                        new TopicRecord.Header("order", bytes("old")),
                                        new TopicRecord.Header("other", null),
                                        new TopicRecord.Header("order", bytes("d1")))),
                new TopicRecord(1, 8, NOON, bytes("junk")),
                new TopicRecord(0, 3, NOON.plusSeconds(1), null),
                new TopicRecord(0, 4, NOON.plusSeconds(2), fix).withKeyAndHeaders(bytes("c2"), List.of()),
                new TopicRecord(2, 0, Instant.EPOCH, fix));
        List<Reading> direct = new ArrayList<>();
        List<Reading> ofEvent = new ArrayList<>();
        Instant now = NOON.plusSeconds(5);

        assertThat(KafkaEvents.feed(records, decoder, into(direct), now))
                .isEqualTo(IngestHandler.feed(KafkaEvents.of(records), decoder, into(ofEvent), now));
        assertThat(direct)
                .isEqualTo(ofEvent)
                .hasSize(4)
                .anyMatch(reading -> reading instanceof Fix named && "d1".equals(named.deliveryId()));
    }

    private static Function<List<Reading>, IngestReport> into(List<Reading> seen) {
        return readings -> {
            seen.addAll(readings);
            return IngestReport.NONE;
        };
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
