package couriereta.replay.files;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.Arrays;

/** A look inside a value, to place it in time. Whether it is a good one is for ingest to say. */
public final class LenientJson {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private LenientJson() {}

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
