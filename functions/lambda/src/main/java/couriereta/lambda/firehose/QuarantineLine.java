package couriereta.lambda.firehose;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import couriereta.fix.Receipt;
import couriereta.fix.Rejection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Writes a rejection with the fields of a {@code kcat -J} line, so that the quarantine can be replayed as it is. */
final class QuarantineLine implements Packer.Line<Rejection> {
    /** JSON's escapes can make text six times as long, and base64 a third longer. Both must fit one record. */
    private static final int MOST_TEXT_BYTES = 160 * 1024;

    private static final int MOST_BASE64_BYTES = 740 * 1024;

    @Override
    public void writeFields(Rejection rejection, JsonGenerator json) throws IOException {
        Receipt receipt = rejection.receipt();
        json.writeStringField("reason", rejection.reason().label());
        json.writeStringField("detail", rejection.detail());
        json.writeStringField("topic", receipt.topic());
        json.writeNumberField("partition", receipt.position().partition());
        json.writeNumberField("offset", receipt.position().offset());
        json.writeNumberField("index", receipt.position().index());
        json.writeNumberField("ts", receipt.receivedAt().toEpochMilli());

        ByteBuffer payload = receipt.payload();
        String text = payload.remaining() <= MOST_TEXT_BYTES ? textOf(payload) : null;
        if (text != null) {
            json.writeStringField("payload", text);
            return;
        }
        json.writeFieldName("payload_base64");
        json.writeBinary(payload.array(), payload.arrayOffset(), Math.min(payload.remaining(), MOST_BASE64_BYTES));
        if (payload.remaining() > MOST_BASE64_BYTES) {
            json.writeBooleanField("truncated", true);
        }
    }

    private static @Nullable String textOf(ByteBuffer payload) {
        try {
            return UTF_8.newDecoder().decode(payload.duplicate()).toString();
        } catch (CharacterCodingException notText) {
            return null;
        }
    }
}
