package couriereta.cli.invoke;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.mapping.Mapping;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class LambdaEventTest {
    @Test
    void movingAnEventKeepsEveryIntervalAndEveryFault() {
        ObjectNode event = JsonNodeFactory.instance.objectNode();
        ArrayNode records = event.putObject("records").putArray("gps-0");
        records.addObject()
                .put("timestamp", 1_773_144_002_000L)
                .put("value", encode("\u00FF[{\"timestamp\": 1773144000},{\"timestamp\":\"$1 ago\"},{\"lat\":"));
        records.addObject().put("timestamp", 1_773_144_010_000L).putNull("value");
        Instant now = Instant.parse("2031-01-01T00:00:10Z");

        JsonNode moved = new LambdaEvent(event)
                .movedTo(now, ZoneOffset.UTC, Mapping.BUILT_IN)
                .json()
                .at("/records/gps-0");

        assertThat(moved.findValues("timestamp"))
                .map(time -> Instant.ofEpochMilli(time.asLong()))
                .containsExactly(now.minusSeconds(8), now);
        assertThat(moved.at("/0/value").asText())
                .isEqualTo(encode(
                        "\u00FF[{\"timestamp\": \"2031-01-01T00:00:00Z\"},{\"timestamp\":\"$1 ago\"},{\"lat\":"));
        assertThat(moved.at("/1/value").isNull()).isTrue();
    }

    private static String encode(String value) {
        return Base64.getEncoder().encodeToString(value.getBytes(ISO_8859_1));
    }
}
