package couriereta.lambda.decode;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.Rejection;
import couriereta.fix.Schema;
import couriereta.geo.Position;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The known fields of one JSON object, before its schema, which may come last, says what they mean. */
final class RawFix {
    /** A known field, and where its value is kept. Some are read as text even when they come as numbers. */
    private record Field(String name, int slot, boolean text) {}

    /** The fields in which the schemas differ. */
    private record Fields(Field lat, Field lon, Field speed, Field heading, Field accuracy) {}

    private static final Map<String, Field> KNOWN = new HashMap<>();
    private static final Field SCHEMA = field("_schema", /* text= */ true);
    private static final Field COURIER = field("driver_id", /* text= */ true);
    private static final Field DELIVERY = field("delivery_id", /* text= */ true);
    private static final Field SHIPMENT = field("shipment_id", /* text= */ true);
    private static final Field TIMESTAMP = field("timestamp", /* text= */ true);
    private static final Field BATTERY = numeric("battery_pct");
    private static final Fields V1 = fieldsOf(Schema.V1);
    private static final Fields V2 = fieldsOf(Schema.V2);

    private static final int LONGEST_NUMBER = 100;

    /** Stands for a boolean, an object or an array. */
    private record Other(String kind) {}

    /** Each is null, a String, a Double or an Other. */
    private final @Nullable Object[] values = new Object[KNOWN.size()];

    private static Field field(String name, boolean text) {
        Field field = new Field(name, KNOWN.size(), text);
        KNOWN.put(name, field);
        return field;
    }

    private static Field numeric(String name) {
        return field(name, /* text= */ false);
    }

    private static Fields fieldsOf(Schema schema) {
        return new Fields(
                numeric(schema.lat()),
                numeric(schema.lon()),
                numeric(schema.speed()),
                numeric(schema.heading()),
                numeric(schema.accuracy()));
    }

    /** Reads the object that the parser has just opened. */
    static RawFix read(JsonParser json) throws IOException {
        RawFix raw = new RawFix();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            Field field = KNOWN.get(name);
            JsonToken token = json.nextToken();
            if (field != null) {
                raw.values[field.slot()] = value(json, token, field.text());
            }
            json.skipChildren();
        }
        return raw;
    }

    private static @Nullable Object value(JsonParser json, JsonToken token, boolean asText) throws IOException {
        return switch (token) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> Ids.clean(json.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                asText || json.getTextLength() > LONGEST_NUMBER ? numberAsText(json, token) : json.getDoubleValue();
            case START_OBJECT -> new Other("an object");
            case START_ARRAY -> new Other("an array");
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

    Reading normalize(Receipt receipt, ZoneId zone) {
        try {
            return toFix(receipt, zone);
        } catch (Unusable unusable) {
            String courierId =
                    get(COURIER) instanceof String id && !Ids.isTooLong(id) && Ids.isPrintable(id) ? id : null;
            return new Rejection(receipt, courierId, unusable.reason(), unusable.detail());
        }
    }

    private Fix toFix(Receipt receipt, ZoneId zone) throws Unusable {
        Field deliveryField = isUnknown(DELIVERY) ? SHIPMENT : DELIVERY;
        limitLength(COURIER);
        limitLength(deliveryField);
        Schema schema = schema();
        Fields fields = schema == Schema.V1 ? V1 : V2;
        require(COURIER);
        require(TIMESTAMP);
        require(fields.lat());
        require(fields.lon());

        Double speed = unlessMinusOne(optional(fields.speed()));
        return new Fix(
                receipt,
                schema,
                id(COURIER),
                isUnknown(deliveryField) ? null : id(deliveryField),
                eventTime(zone, receipt.receivedAt()),
                new Position(number(fields.lat()), number(fields.lon())),
                speed == null ? null : schema.toKmh(speed),
                unlessMinusOne(optional(fields.heading())),
                optional(fields.accuracy()),
                unlessMinusOne(optional(BATTERY)));
    }

    private @Nullable Object get(Field field) {
        return values[field.slot()];
    }

    private void limitLength(Field field) throws Unusable {
        if (get(field) instanceof String id && Ids.isTooLong(id)) {
            throw unusable(Reason.TOO_LARGE, field, "has over " + Ids.MAX_LENGTH + " characters");
        }
    }

    private Schema schema() throws Unusable {
        Object name = get(SCHEMA);
        if (name == null || name.equals("v1")) {
            return Schema.V1;
        }
        if (name.equals("v2")) {
            return Schema.V2;
        }
        throw unusable(Reason.UNKNOWN_SCHEMA, SCHEMA, "is neither v1 nor v2");
    }

    private void require(Field field) throws Unusable {
        if (get(field) == null) {
            boolean unmarkedPartner = field.equals(V1.lat()) && get(V2.lat()) != null;
            throw new Unusable(
                    Reason.MISSING_FIELD,
                    field.name()
                            + (unmarkedPartner
                                    ? " is absent, but latitude is there: likely a partner fix without \"_schema\":\"v2\""
                                    : " is absent"));
        }
    }

    private String id(Field field) throws Unusable {
        if (get(field) instanceof String id && Ids.isPrintable(id)) {
            return id;
        }
        throw unusable(Reason.INVALID_FIELD, field, "is not an id: a number, or text without control characters");
    }

    private Instant eventTime(ZoneId zone, Instant receivedAt) throws Unusable {
        Instant time = get(TIMESTAMP) instanceof String text ? Timestamps.parse(text, zone, receivedAt) : null;
        if (time == null) {
            throw unusable(
                    Reason.INVALID_FIELD, TIMESTAMP, "is neither ISO 8601 nor an epoch in seconds or milliseconds");
        }
        return time;
    }

    private double number(Field field) throws Unusable {
        Object value = get(field);
        Number number =
                value instanceof String text ? Numbers.parse(text) : value instanceof Double known ? known : null;
        if (number == null || !Double.isFinite(number.doubleValue())) {
            throw unusable(Reason.INVALID_FIELD, field, "is not a finite number");
        }
        return number.doubleValue();
    }

    private @Nullable Double optional(Field field) throws Unusable {
        return isUnknown(field) ? null : number(field);
    }

    private boolean isUnknown(Field field) {
        Object value = get(field);
        return value == null
                || (value instanceof Double number && number.isNaN())
                || (value instanceof String text && text.equalsIgnoreCase("NaN"));
    }

    private static @Nullable Double unlessMinusOne(@Nullable Double value) {
        return value != null && value == -1 ? null : value;
    }

    private Unusable unusable(Reason reason, Field field, String problem) {
        Object value = get(field);
        String shown = value instanceof Other other
                ? "(" + other.kind() + ")"
                : value instanceof String text ? '"' + Unusable.shorten(text) + '"' : String.valueOf(value);
        return new Unusable(reason, field.name() + " " + shown + " " + problem);
    }
}
