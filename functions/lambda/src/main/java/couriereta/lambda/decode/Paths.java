package couriereta.lambda.decode;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON Pointers that a mapping reads, as a tree, so that one pass over an object finds them all and skips the rest. */
final class Paths {
    private static final int LONGEST_NUMBER = 100;

    /** Stands for a boolean, or for bytes that are no text. */
    record Other(String kind) {}

    /** Stands for an object or an array, with the offsets of its first byte and of the one after its last. */
    record Container(boolean array, int from, int to) {}

    private static final class Node {
        final Map<String, Node> children = new HashMap<>();
        int slot = -1;
        boolean text;
    }

    private final Node root = new Node();
    private int slots;

    /** Returns where {@link #read} puts this pointer's value. With {@code text}, a number there is read as text. */
    int add(String pointer, boolean text) {
        Node node = root;
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            node = node.children.computeIfAbsent(rest.getMatchingProperty(), name -> new Node());
        }
        node.slot = node.slot < 0 ? slots++ : node.slot;
        node.text |= text;
        return node.slot;
    }

    /** Reads the object that the parser has just opened. Each value is null, a String, a Double or one of the records. */
    @Nullable
    Object[] read(JsonParser json) throws IOException {
        @Nullable Object[] values = new Object[slots];
        readChildren(json, root, values);
        return values;
    }

    private static void readChildren(JsonParser json, Node parent, @Nullable Object[] values) throws IOException {
        if (parent.children.isEmpty()) {
            json.skipChildren();
        } else if (json.isExpectedStartObjectToken()) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                readValue(json, json.nextToken(), parent.children.get(name), values);
            }
        } else {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(json, json.currentToken(), parent.children.get(Integer.toString(index)), values);
            }
        }
    }

    private static void readValue(JsonParser json, JsonToken token, @Nullable Node node, @Nullable Object[] values)
            throws IOException {
        if (node == null) {
            json.skipChildren();
        } else if (token.isStructStart()) {
            int from = offset(json);
            readChildren(json, node, values);
            if (node.slot >= 0) {
                values[node.slot] = new Container(token == JsonToken.START_ARRAY, from, offset(json) + 1);
            }
        } else if (node.slot >= 0) {
            values[node.slot] = scalar(json, token, node.text);
        }
    }

    /** Of the current token, from where the parser began. */
    static int offset(JsonParser json) {
        return (int) json.currentTokenLocation().getByteOffset();
    }

    private static @Nullable Object scalar(JsonParser json, JsonToken token, boolean asText) throws IOException {
        return switch (token) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> Ids.clean(json.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                asText || json.getTextLength() > LONGEST_NUMBER ? numberAsText(json, token) : json.getDoubleValue();
            default -> new Other(json.getText());
        };
    }

    /** A producer that holds ids as floating point sends 42 as 42.0, and a missing one as NaN. */
    private static Object numberAsText(JsonParser json, JsonToken token) throws IOException {
        String text = json.getText();
        BigDecimal decimal = token == JsonToken.VALUE_NUMBER_FLOAT ? Numbers.parse(text) : null;
        if (decimal != null) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        return json.isNaN() && text.length() <= LONGEST_NUMBER ? json.getDoubleValue() : text;
    }
}
