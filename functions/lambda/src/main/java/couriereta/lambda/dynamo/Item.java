package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import couriereta.geo.Position;
import couriereta.text.Labelled;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A DynamoDB item, with typed access. Reading an attribute that is absent or of another type throws. */
public record Item(Map<String, AttributeValue> attributes) {
    /** DynamoDB refuses numbers under 1E-130. */
    private static final double SMALLEST = 1e-100;

    public static Item empty() {
        return new Item(new HashMap<>());
    }

    /** Null leaves the attribute out. */
    public Item with(String name, @Nullable String text) {
        return text == null ? this : with(name, AttributeValue.fromS(text));
    }

    Item withLabel(String name, @Nullable Labelled constant) {
        return with(name, constant == null ? null : constant.label());
    }

    public Item with(String name, long number) {
        return with(name, AttributeValue.fromN(Long.toString(number)));
    }

    public Item with(String name, double number) {
        return with(name, AttributeValue.fromN(numberText(number)));
    }

    static String numberText(double number) {
        return Math.abs(number) < SMALLEST ? "0" : decimalText(number);
    }

    /** As {@link Double#toString} writes it, which takes several times as long. */
    static String decimalText(double number) {
        return NumberOutput.toString(number, /* useFastWriter= */ true);
    }

    public Item with(String name, byte[] bytes) {
        return with(name, AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(bytes)));
    }

    public Item with(String name, AttributeValue value) {
        attributes.put(name, value);
        return this;
    }

    public boolean has(String name) {
        return attributes.containsKey(name);
    }

    public String text(String name) {
        return read(name, AttributeValue::s);
    }

    @Nullable
    String textOrNull(String name) {
        return has(name) ? text(name) : null;
    }

    List<String> texts(String name) {
        return read(name, value -> value.hasL() ? value.l() : null).stream()
                .map(element -> requireNonNull(element.s()))
                .toList();
    }

    public long whole(String name) {
        return Long.parseLong(read(name, AttributeValue::n));
    }

    boolean flag(String name) {
        return read(name, AttributeValue::bool);
    }

    double decimal(String name) {
        return Double.parseDouble(read(name, AttributeValue::n));
    }

    Position position(String lat, String lon) {
        return RangeCheck.position(decimal(lat), decimal(lon));
    }

    <E extends Enum<E> & Labelled> @Nullable E labelOrNull(String name, Class<E> type) {
        return has(name) ? Labelled.parse(type, text(name)) : null;
    }

    public byte[] bytes(String name) {
        return read(name, AttributeValue::b).asByteArrayUnsafe();
    }

    Instant isoTime(String name) {
        return RangeCheck.time(Instant.parse(text(name)).toEpochMilli());
    }

    @Nullable
    Instant isoTimeOrNull(String name) {
        return has(name) ? isoTime(name) : null;
    }

    public Instant epochMillis(String name) {
        return RangeCheck.time(whole(name));
    }

    private <T> T read(String name, Function<AttributeValue, @Nullable T> type) {
        AttributeValue attribute = attributes.get(name);
        T value = attribute == null ? null : type.apply(attribute);
        if (value == null) {
            throw new IllegalArgumentException("the item has no " + name + " of the expected type");
        }
        return value;
    }
}
