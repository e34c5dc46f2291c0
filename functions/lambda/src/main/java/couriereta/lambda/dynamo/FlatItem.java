package couriereta.lambda.dynamo;

import couriereta.text.Labelled;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item of text, numbers and flags. Rows also become events and files, for which the SDK's values would cost more than all else. */
public final class FlatItem {
    /** Of an attribute. */
    public enum Type {
        TEXT,
        NUMBER,
        FLAG
    }

    /** {@code value} is as DynamoDB is sent it. */
    public record Attribute(String name, Type type, String value) {
        /** A number has no needless zeros, and no exponent. */
        public String plainValue() {
            return type == Type.NUMBER && (value.indexOf('E') > 0 || (value.endsWith("0") && value.indexOf('.') >= 0))
                    ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                    : value;
        }

        private Object toPlain() {
            return switch (type) {
                case TEXT -> value;
                case NUMBER -> plainNumber(plainValue());
                case FLAG -> Boolean.valueOf(value);
            };
        }

        /** DynamoDB's numbers have up to 38 digits, and a long holds any 18. */
        private static Number plainNumber(String text) {
            BigDecimal number = new BigDecimal(text);
            return number.scale() == 0 && number.precision() <= 18 ? (Number) number.longValue() : number;
        }

        private AttributeValue toValue() {
            return switch (type) {
                case TEXT -> AttributeValue.fromS(value);
                case NUMBER -> AttributeValue.fromN(value);
                case FLAG -> AttributeValue.fromBool(Boolean.valueOf(value));
            };
        }
    }

    private final List<Attribute> attributes = new ArrayList<>(40);
    private final Map<String, byte[]> binaries = new HashMap<>(2);

    /** Leaves out the attributes of any other type. */
    public static FlatItem of(Map<String, AttributeValue> item) {
        FlatItem flat = new FlatItem();
        item.forEach((name, value) -> {
            switch (value.type()) {
                case S -> flat.with(name, value.s());
                case N -> flat.withNumber(name, value.n());
                case BOOL -> flat.with(name, value.bool());
                default -> {}
            }
        });
        return flat;
    }

    /** As {@link #toPlain}, and with the item's lists of text. */
    public static Map<String, Object> plain(Map<String, AttributeValue> item) {
        Map<String, Object> plain = of(item).toPlain();
        item.forEach((name, value) -> {
            if (value.hasL()) {
                plain.put(name, value.l().stream().map(AttributeValue::s).toList());
            }
        });
        return plain;
    }

    /** Null leaves the attribute out. */
    FlatItem with(String name, @Nullable String text) {
        return text == null ? this : with(name, Type.TEXT, text);
    }

    FlatItem withLabel(String name, @Nullable Labelled constant) {
        return constant == null ? this : with(name, constant.label());
    }

    FlatItem with(String name, long number) {
        return withNumber(name, Long.toString(number));
    }

    FlatItem with(String name, double number) {
        return withNumber(name, Item.numberText(number));
    }

    FlatItem withNumber(String name, String number) {
        return with(name, Type.NUMBER, number);
    }

    FlatItem with(String name, boolean flag) {
        return with(name, Type.FLAG, Boolean.toString(flag));
    }

    /** Bytes are for the table alone. */
    FlatItem with(String name, byte[] bytes) {
        binaries.put(name, bytes);
        return this;
    }

    private FlatItem with(String name, Type type, String value) {
        attributes.add(new Attribute(name, type, value));
        return this;
    }

    /** Without the binary ones. */
    public List<Attribute> attributes() {
        return attributes;
    }

    Map<String, byte[]> binaries() {
        return binaries;
    }

    public Map<String, AttributeValue> toItem() {
        Item item = new Item(new HashMap<>(2 * attributes.size()));
        attributes.forEach(attribute -> item.with(attribute.name(), attribute.toValue()));
        binaries.forEach(item::with);
        return item.attributes();
    }

    /** By name, ready to be written as plain JSON. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new TreeMap<>();
        attributes.forEach(attribute -> plain.put(attribute.name(), attribute.toPlain()));
        return plain;
    }
}
