package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.text.Ids;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A line of the quarantine. */
record QuarantinedFix(JsonNode line) {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final Pattern START_OF_BASE64 =
            Pattern.compile("\"payload_base64\":\"((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2,3})?)");

    /** Of a line that is no JSON, all that can be read is kept for {@link #isOf}. */
    static QuarantinedFix of(String text) {
        try {
            return new QuarantinedFix(JSON.readTree(text));
        } catch (JsonProcessingException cutShort) {
            ObjectNode rest = JSON.createObjectNode().put("payload", text);
            Matcher encoded = START_OF_BASE64.matcher(text);
            if (encoded.find()) {
                rest.put("key", text).put("payload_base64", encoded.group(1));
            }
            return new QuarantinedFix(rest);
        }
    }

    /** Of a bucket's object, which is gzipped, or of a replay's file. */
    static BufferedReader open(String name, Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        return new BufferedReader(
                new InputStreamReader(name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8));
    }

    String reason() {
        return line.path("reason").asText();
    }

    /** That of a courier who was off duty has none. */
    boolean hasPayload() {
        return line.has("payload") || line.has("payload_base64");
    }

    Suspicion suspicion() {
        if (reason().equals(Reason.JUMP.label())) {
            return line.path("detail").asText().contains(Rejection.JUMP_MARK) ? Suspicion.JUMP : Suspicion.SECOND_PHONE;
        }
        return reason().equals(Reason.FAULTY_DEVICE.label()) ? Suspicion.FAULTY_DEVICE : Suspicion.NONE;
    }

    Instant receivedAt() {
        return Instant.ofEpochMilli(line.path("ts").asLong());
    }

    /** As it is read now, with its first receipt time. */
    List<Reading> decode(FixDecoder decoder) {
        List<TopicRecord.Header> headers = line.path("headers")
                .propertyStream()
                .map(header -> new TopicRecord.Header(
                        header.getKey(), header.getValue().asText().getBytes(UTF_8)))
                .toList();
        TopicRecord record = new TopicRecord(
                line.path("topic").asText(),
                line.path("partition").asInt(),
                line.path("offset").asLong(),
                receivedAt(),
                bytesOf("key"),
                headers,
                bytesOf("payload"));
        return decoder.decode(KafkaEvents.asLambdaSendsIt(record, "LOG_APPEND_TIME"), receivedAt());
    }

    /** Where no courier can be read from it, any that it spells out as a whole word. */
    boolean isOf(String courierId, FixDecoder decoder) {
        if (line.hasNonNull("driver_id")) {
            return Ids.same(courierId, line.get("driver_id").asText());
        }
        List<String> read = decode(decoder).stream()
                .map(Reading::courierId)
                .filter(Objects::nonNull)
                .toList();
        if (!read.isEmpty()) {
            return read.stream().anyMatch(id -> Ids.same(courierId, id));
        }
        IdSearch search = new IdSearch(courierId);
        return Stream.concat(
                        Stream.of(bytesOf("key"), bytesOf("payload")).filter(Objects::nonNull),
                        line.path("headers")
                                .valueStream()
                                .map(value -> value.asText().getBytes(UTF_8)))
                .anyMatch(search::isIn);
    }

    private byte @Nullable [] bytesOf(String field) {
        if (line.has(field + "_base64")) {
            return Base64.getDecoder().decode(line.get(field + "_base64").asText());
        }
        return line.has(field) ? line.get(field).asText().getBytes(UTF_8) : null;
    }
}
