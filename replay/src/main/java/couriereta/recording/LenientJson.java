package couriereta.recording;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A look inside a value, to place it in time. Whether it is a good one is for ingest to say. */
public final class LenientJson {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final ObjectReader PREFIX =
            JSON.readerFor(JsonNode.class).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** The value that a text starts with, and the characters that it takes. */
    record Prefix(JsonNode tree, int length) {}

    private LenientJson() {}

    /** Null if the text does not start with a whole value. */
    static @Nullable Prefix readPrefix(Reader text) throws IOException {
        // It is read as an array's element, because a number outside one must be followed by a blank.
        PushbackReader array = new PushbackReader(text);
        array.unread('[');
        try (JsonParser parser = JSON.createParser(array)) {
            parser.nextToken();
            if (parser.nextToken().isStructEnd()) {
                return null;
            }
            JsonNode tree = PREFIX.readValue(parser);
            return new Prefix(tree, (int) parser.currentLocation().getCharOffset() - 1);
        } catch (JacksonException notJson) {
            return null;
        }
    }

    /** A missing node for what is not JSON. */
    public static JsonNode read(byte[] value) {
        boolean prefixed = value.length > ValueSplitter.REGISTRY_PREFIX_BYTES && value[0] == 0;
        byte[] json = prefixed ? Arrays.copyOfRange(value, ValueSplitter.REGISTRY_PREFIX_BYTES, value.length) : value;
        return parse(LosslessText.decode(json));
    }

    /** For a value that was cut off at the size limit inside its last string. */
    static JsonNode readCutOff(byte[] value) {
        String text = LosslessText.decode(value);
        int end = text.length();
        int escape = text.indexOf('\\', end - "\\u0000".length());
        while (escape > 0 && text.charAt(escape - 1) == '\\') {
            escape--;
        }
        return parse(text.substring(0, escape < 0 ? end : escape) + "\"}");
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
