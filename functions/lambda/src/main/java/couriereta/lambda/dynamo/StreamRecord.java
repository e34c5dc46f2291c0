package couriereta.lambda.dynamo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.EtaRow;
import couriereta.notify.RowChange;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A record of the stream of {@code delivery_etas}, in the JSON that Lambda hands over. */
public record StreamRecord(JsonNode json) {
    private static final String TTL_PRINCIPAL = "dynamodb.amazonaws.com";

    /** The record that DynamoDB would make of this change. An absent image is null. */
    public static StreamRecord of(
            @Nullable Map<String, AttributeValue> oldItem, @Nullable Map<String, AttributeValue> newItem, Instant at) {
        ObjectNode record = JsonNodeFactory.instance
                .objectNode()
                .put("eventName", newItem == null ? "REMOVE" : oldItem == null ? "INSERT" : "MODIFY");
        ObjectNode change = record.putObject("dynamodb").put("ApproximateCreationDateTime", at.getEpochSecond());
        if (oldItem != null) {
            write(oldItem, change.putObject("OldImage"));
        }
        if (newItem != null) {
            write(newItem, change.putObject("NewImage"));
        }
        return new StreamRecord(record);
    }

    /** TTL removed the row. That says that watch was down, not that the delivery has finished. */
    public boolean isExpiry() {
        return json.at("/userIdentity/principalId").asText().equals(TTL_PRINCIPAL);
    }

    /** Where to find it in the stream. */
    public String sequenceNumber() {
        return json.at("/dynamodb/SequenceNumber").asText();
    }

    /** Null for an item that is no row of ours, and for an erasure. A row that cannot be read is a {@link RuntimeException}. */
    public @Nullable RowChange change() {
        JsonNode change = json.required("dynamodb");
        if (json.path("eventName").asText().equals("REMOVE")) {
            EtaRow last = rowOf(change.required("OldImage"));
            double seconds = change.required("ApproximateCreationDateTime").asDouble();
            return last == null ? null : new RowChange.Removed(last, RangeCheck.time((long) (seconds * 1000)));
        }
        EtaRow row = change.required("NewImage").has(DynamoErasure.ERASED) ? null : rowOf(change.get("NewImage"));
        return row == null ? null : new RowChange.Written(readableRowOf(change.path("OldImage")), row);
    }

    /** A row that was rebuilt starts afresh. */
    private static @Nullable EtaRow readableRowOf(JsonNode image) {
        try {
            return rowOf(image);
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    private static @Nullable EtaRow rowOf(JsonNode image) {
        Item item = Item.empty();
        image.forEachEntry((name, typed) -> item.with(name, attribute(typed)));
        return EtaItem.isRow(item) ? EtaItem.read(item) : null;
    }

    /** Rows have these four types. Any other is an attribute that somebody has added. */
    private static AttributeValue attribute(JsonNode typed) {
        return AttributeValue.builder()
                .s(typed.path("S").textValue())
                .n(typed.path("N").textValue())
                .bool(typed.has("BOOL") ? Boolean.valueOf(typed.get("BOOL").asBoolean()) : null)
                .b(
                        typed.has("B")
                                ? SdkBytes.fromByteArrayUnsafe(Base64.getDecoder()
                                        .decode(typed.get("B").asText()))
                                : null)
                .build();
    }

    private static void write(Map<String, AttributeValue> item, ObjectNode image) {
        item.forEach((name, value) -> {
            ObjectNode typed = image.putObject(name);
            switch (value.type()) {
                case S -> typed.put("S", value.s());
                case N -> typed.put("N", value.n());
                case BOOL -> typed.put("BOOL", value.bool());
                case B ->
                    typed.put("B", Base64.getEncoder().encodeToString(value.b().asByteArrayUnsafe()));
                default -> typed.put("NULL", true);
            }
        });
    }
}
