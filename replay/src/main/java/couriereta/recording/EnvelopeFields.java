package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.local.TopicRecord.Header;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of one Kafka record, as each tool writes them in JSON. */
record EnvelopeFields(InputFile file, long line, JsonNode json) {
    /** Also a quarantine line, which has in base64 what is not text. */
    TopicRecord ofKcat() {
        return record("ts", textOrBase64("payload")).withKeyAndHeaders(textOrBase64("key"), kcatHeaders());
    }

    TopicRecord ofRpk() {
        List<Header> headers = new ArrayList<>();
        json.path("headers")
                .forEach(header -> headers.add(new Header(header.path("key").asText(), text(header.path("value")))));
        return record("timestamp", text(json.path("value"))).withKeyAndHeaders(text(json.path("key")), headers);
    }

    TopicRecord ofMsk() {
        List<Header> headers = new ArrayList<>();
        for (JsonNode header : json.path("headers")) {
            header.properties().forEach(named -> headers.add(new Header(named.getKey(), numbers(named.getValue()))));
        }
        return record("timestamp", base64("value")).withKeyAndHeaders(base64("key"), headers);
    }

    /** Names and values by turns, or an object that has each name's value or values. */
    private List<Header> kcatHeaders() {
        JsonNode listed = json.path("headers");
        List<Header> headers = new ArrayList<>();
        for (int at = 0; listed.isArray() && at < listed.size(); at += 2) {
            if (!listed.path(at).isTextual() || !listed.has(at + 1)) {
                throw file.problem(line, "`headers` must list names and values by turns, as `kcat -J` does");
            }
            headers.add(new Header(listed.path(at).asText(), text(listed.path(at + 1))));
        }
        listed.properties().forEach(named -> {
            for (JsonNode value : named.getValue().isArray() ? named.getValue() : List.of(named.getValue())) {
                headers.add(new Header(named.getKey(), text(value)));
            }
        });
        return headers;
    }

    private TopicRecord record(String timeField, byte @Nullable [] value) {
        Instant time = time(json.path(timeField));
        if (time == null || !time.isAfter(Instant.EPOCH)) {
            throw file.problem(line, "`" + timeField + "` must be the record's time in epoch milliseconds");
        }
        int partition = (int) position("partition", Integer.MAX_VALUE);
        return new TopicRecord(partition, position("offset", Long.MAX_VALUE), time, value);
    }

    /** Epoch milliseconds from 2001 to 2286, which is what Kafka writes, are spared the way through text. */
    private static @Nullable Instant time(JsonNode node) {
        long millis = node.isLong() ? node.longValue() : 0;
        return millis >= 1e12 && millis < 1e13
                ? Instant.ofEpochMilli(millis)
                : Timestamps.parse(node.asText(), ZoneOffset.UTC, Instant.EPOCH);
    }

    private long position(String field, long most) {
        JsonNode node = json.path(field);
        BigDecimal number = node.isInt() || node.isLong() ? node.decimalValue() : Numbers.parse(node.asText());
        if (number == null || number.signum() < 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw file.problem(line, "`" + field + "` must be a number from 0 to " + most);
        }
        return number.longValue();
    }

    private byte @Nullable [] textOrBase64(String field) {
        return json.hasNonNull(field) ? text(json.path(field)) : base64(field + "_base64");
    }

    private static byte @Nullable [] text(JsonNode node) {
        if (node.isMissingNode() || node.isNull()) {
            return null;
        }
        // With a deserializer, or after jq's fromjson, it is JSON itself.
        return node.isTextual()
                ? LosslessText.encode(node.asText())
                : node.toString().getBytes(UTF_8);
    }

    /** Lambda writes a header's bytes as numbers, with or without a sign. */
    private static byte @Nullable [] numbers(JsonNode node) {
        if (!node.isArray()) {
            return text(node);
        }
        byte[] bytes = new byte[node.size()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) node.path(at).asInt();
        }
        return bytes;
    }

    private byte @Nullable [] base64(String field) {
        JsonNode text = json.path(field);
        if (text.isMissingNode() || text.isNull()) {
            return null;
        }
        try {
            return Base64.getDecoder().decode(text.isTextual() ? text.asText() : text.toString());
        } catch (IllegalArgumentException e) {
            throw file.problem(
                    line,
                    "a record's " + field.replace("payload_base64", "value") + " is not base64: " + e.getMessage());
        }
    }
}
