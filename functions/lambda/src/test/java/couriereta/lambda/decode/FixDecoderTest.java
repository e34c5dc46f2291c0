package couriereta.lambda.decode;

import static couriereta.testing.Samples.NOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.type;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.geo.Position;
import couriereta.lambda.mapping.Mapping;
import couriereta.settings.Settings;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Raw values through the decoder and the filter. JSON is written with single quotes here. */
class FixDecoderTest {
    private static final Settings SETTINGS = Settings.from(Map.of("ETA_TIME_ZONE", "Europe/Madrid"));
    private static final FixDecoder DECODER = FixDecoder.of(SETTINGS);
    private static final String GOOD = with("'heading':90");

    @Test
    void ownAppIsReadWhole() {
        Fix fix = fix(with("'speed_kmh':25.5,'heading':90,'accuracy_m':8,'battery_pct':80,'extra':{'lat':[1,2]}"));

        assertThat(fix)
                .isEqualTo(new Fix(
                        fix.receipt(),
                        Mapping.V1.toSchema(),
                        "c",
                        "d",
                        NOON,
                        new Position(40.4, -3.7),
                        25.5,
                        90.0,
                        8.0,
                        80.0));
    }

    @Test
    void partnerSchemaIsNormalizedWhereverItsMarkStands() {
        Fix fix = fix("{'driver_id':'c','shipment_id':'d','latitude':40.4,'longitude':-3.7,'timestamp':1777982400,"
                + "'speed_ms':10,'course_degrees':90,'precision':8,'speed_kmh':999,'_schema':'v2'}");

        assertThat(fix)
                .isEqualTo(new Fix(
                        fix.receipt(),
                        Mapping.V2.toSchema(),
                        "c",
                        "d",
                        NOON,
                        new Position(40.4, -3.7),
                        36.0,
                        90.0,
                        8.0,
                        null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'_schema':'v1'",
                "'_schema':null",
                "'lat':'40.4','lon':' -3,7 '",
                "'lat':4.04e1",
                "'driver_id':' c '",
                "'delivery_id':'','shipment_id':'d'",
                "'delivery_id':null,'shipment_id':'d'",
                "'delivery_id':NaN,'shipment_id':'d'",
                "'shipment_id':'other'",
                "'timestamp':1777982400000",
                "'timestamp':1777982400000000",
                "'timestamp':1777982400000000000",
                "'timestamp':20260505140000",
                "'timestamp':'1777982400'",
                "'timestamp':1.7779824e9",
                "'timestamp':'2026-05-05 14:00:00'",
                "'speed_kmh':-1,'heading':-1.0,'battery_pct':'-1'",
                "'speed_kmh':NaN,'accuracy_m':'nan'",
                "'speed_kmh':null,'accuracy_m':''",
                "'_schema':'v2','latitude':40.4,'longitude':-3.7,'speed_ms':-1,'course_degrees':-1"
            })
    void otherSpellingsGiveTheSameFix(String fields) {
        Fix fix = fix(with(fields));

        assertThat(fix)
                .isEqualTo(new Fix(
                        fix.receipt(), fix.schema(), "c", "d", NOON, new Position(40.4, -3.7), null, null, null, null));
    }

    @ParameterizedTest
    @CsvSource({"42, 42", "42.0, 42", "4.2e1, 42", "90071992547409931234, 90071992547409931234"})
    void idsMayBeNumbers(String json, String id) {
        assertThat(fix(with("'driver_id':" + json)).courierId()).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\0\0\0\0\7", "\0\0\0\1{", "\uFEFF", " \r\n"})
    void prefixesAreSkipped(String prefix) {
        assertThat(fix(prefix + GOOD).courierId()).isEqualTo("c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'speed_kmh':0,'battery_pct':0,'accuracy_m':0",
                "'speed_kmh':120,'battery_pct':100,'accuracy_m':49.99",
                "'_schema':'v2','latitude':40.4,'longitude':-3.7,'speed_ms':33.333333333333336",
                "'timestamp':'2026-05-05T12:00:30Z'",
                "'timestamp':'2026-05-04T12:00:00Z'"
            })
    void valuesOnTheLimitsPass(String fields) {
        assertThat(read(with(fields))).singleElement().isInstanceOf(Fix.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '_schema':'v3'                         | UNKNOWN_SCHEMA   | _schema "v3"
            '_schema':2                            | UNKNOWN_SCHEMA   | _schema "2"
            'timestamp':null                       | MISSING_FIELD    | timestamp is absent
            'lat':null,'latitude':40.4             | MISSING_FIELD    | likely a partner fix
            '_schema':'v2'                         | MISSING_FIELD    | latitude is absent
            'lat':NaN                              | INVALID_FIELD    | lat NaN
            'lon':1e999                            | INVALID_FIELD    | lon Infinity
            'lat':'40.4N'                          | INVALID_FIELD    | lat "40.4N"
            'lat':[40.4]                           | INVALID_FIELD    | lat (an array)
            'speed_kmh':Infinity                   | INVALID_FIELD    | speed_kmh Infinity
            'battery_pct':true                     | INVALID_FIELD    | battery_pct (true)
            'delivery_id':'a\\ud800'               | INVALID_FIELD    | is not an id
            'delivery_id':'a\\u0000b'              | INVALID_FIELD    | is not an id
            'timestamp':'noon'                     | INVALID_FIELD    | timestamp "noon"
            'timestamp':NaN                        | INVALID_FIELD    | timestamp NaN
            'timestamp':'2026-05-05T12:00:30.001Z' | FUTURE_TIMESTAMP | 30 s after receipt
            'timestamp':'2026-05-05T13:59:58Z'     | FUTURE_TIMESTAMP | off by 2 h: likely a local time in the wrong time zone
            'timestamp':'2026-05-04T11:59:59.999Z' | TOO_OLD          | 86400 s before receipt
            'timestamp':'2006-09-19T12:00:00Z'     | TOO_OLD          | GPS week rollover
            'timestamp':0                          | TOO_OLD          | never set
            'lat':0,'lon':0                        | OUTSIDE_AREA     | has no position
            'lat':-3.7,'lon':40.4                  | OUTSIDE_AREA     | likely swapped
            'lat':52.5                             | OUTSIDE_AREA     | lat, lon 52.5, -3.7
            'speed_kmh':120.01                     | IMPOSSIBLE_SPEED | speed_kmh 120.01
            'speed_kmh':-0.5                       | IMPOSSIBLE_SPEED | speed_kmh -0.5
            'battery_pct':100.1                    | INVALID_BATTERY  | battery_pct 100.1
            'battery_pct':-2                       | INVALID_BATTERY  | battery_pct -2
            'accuracy_m':50                        | POOR_ACCURACY    | accuracy_m 50
            'accuracy_m':-1                        | POOR_ACCURACY    | accuracy_m -1 is negative
            """)
    void badFixIsRejectedWithItsFieldAndCauseAndCountsAgainstItsCourier(String fields, Reason reason, String detail) {
        Rejection rejection = rejection(with(fields));

        assertThat(rejection.reason()).isEqualTo(reason);
        assertThat(rejection.detail()).contains(detail);
        assertThat(rejection.courierId()).isEqualTo("c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'timestamp':'2026-05-05T12:40:00Z'", "'timestamp':'2026-05-01T12:00:00Z'", "'lat':52.5"})
    void noCauseIsNamedWhereNoneIsEvident(String fields) {
        assertThat(rejection(with(fields)).detail()).doesNotContain("likely");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'driver_id':'c",
                "hello",
                "42",
                "null",
                "'text'",
                "[1]",
                "[{},[]]",
                "[{}",
                "{} {}",
                "[\0{\0}\0]\0",
                "\0\0\0\0\7",
                "\0\0\0\0\7\2c"
            })
    void valueThatIsNotAnObjectOrAnArrayOfObjectsIsMalformed(String value) {
        assertThat(rejection(value).reason()).isEqualTo(Reason.MALFORMED);
    }

    @Test
    void tombstonesAndEmptyValuesHaveNoReadings() {
        assertThat(DECODER.decode(new KafkaEvent.KafkaEventRecord(), NOON)).isEmpty();
        assertThat(Stream.of("", " ", "[]").flatMap(value -> read(value).stream()))
                .isEmpty();
    }

    @Test
    void eachElementOfAnArrayHasItsOwnOutcomeIndexAndBytes() {
        String bad = with("'driver_id':'ñ','speed_kmh':300");

        List<Reading> readings = read("\0\0\0\0\7[ " + GOOD + ",\n" + bad + " ]");

        assertThat(readings).hasExactlyElementsOfTypes(Fix.class, Rejection.class);
        assertThat(readings.get(1).receipt().position().index()).isOne();
        assertThat(UTF_8.decode(readings.get(1).receipt().payload()).toString()).isEqualTo(bad.replace('\'', '"'));
    }

    @Test
    void limitsHoldOnBothSides() {
        String padded = GOOD + " ".repeat(FixDecoder.MAX_VALUE_BYTES - GOOD.length());
        Map<String, String> overByLargest = Map.of(
                padded,
                padded + " ",
                with("'x':" + "[".repeat(31) + "]".repeat(31)),
                with("'x':" + "[".repeat(32) + "]".repeat(32)),
                with("'driver_id':'" + "🚚".repeat(256) + "'"),
                with("'driver_id':'" + "x".repeat(257) + "'"),
                with("'delivery_id':" + "9".repeat(256)),
                with("'delivery_id':" + "9".repeat(500_000)));

        overByLargest.forEach((largest, over) -> {
            assertThat(read(largest)).singleElement().isInstanceOf(Fix.class);
            assertThat(rejection(over).reason()).isEqualTo(Reason.TOO_LARGE);
            assertThat(rejection(over).detail()).hasSizeLessThan(300);
        });
        assertThat(rejection("[".repeat(100_000)).reason()).isEqualTo(Reason.TOO_LARGE);
        assertThat(rejection("[" + "{},".repeat(20_000) + "{}]").reason()).isEqualTo(Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @CsvSource({"-5000, -5000", "5000, 0"})
    void receiptIsTheRecordsTimeCappedAtTheClock(long recordMillis, long receiptMillis) {
        KafkaEvent.KafkaEventRecord record = new KafkaEvent.KafkaEventRecord();
        record.setTimestamp(NOON.toEpochMilli() + recordMillis);
        record.setValue("not base64!");

        assertThat(DECODER.decode(record, NOON).get(0).receipt().receivedAt())
                .isEqualTo(NOON.plusMillis(receiptMillis));
    }

    @Property(seed = "1")
    void anyBytesGetAnOutcome(@ForAll byte[] value) {
        assertHasAnOutcome(value);
    }

    @Property(seed = "1")
    void damagedFixesGetAnOutcome(@ForAll @Size(min = 1, max = 4) Map<@IntRange(max = 200) Integer, Byte> damage) {
        byte[] value = ("[" + GOOD + "," + GOOD + "]").replace('\'', '"').getBytes(UTF_8);
        damage.forEach((at, replacement) -> value[at % value.length] = replacement);

        assertHasAnOutcome(value);
    }

    @Property(seed = "1")
    void anyValueInAnyFieldGetsAnOutcome(@ForAll("fields") String field, @ForAll("values") String value) {
        assertHasAnOutcome(with("'" + field + "':" + value).replace('\'', '"').getBytes(UTF_8));
    }

    @Provide
    Arbitrary<String> fields() {
        return Arbitraries.of(
                "_schema",
                "driver_id",
                "delivery_id",
                "timestamp",
                "lat",
                "lon",
                "speed_kmh",
                "accuracy_m",
                "battery_pct");
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.oneOf(
                Arbitraries.longs().map(String::valueOf),
                Arbitraries.doubles().map(String::valueOf),
                Arbitraries.integers().between(-1000, 1000).map(exponent -> "9e" + exponent),
                Arbitraries.of(
                        "'+999999999-12-31T23:59:59Z'", "'-999999999-01-01T00:00'", "'2026-05-05T12:00[Mars/Base]'"),
                Arbitraries.strings().withChars("0123456789-+:.,TZe []").map(text -> "'" + text + "'"));
    }

    private static void assertHasAnOutcome(byte[] value) {
        List<Reading> readings = read(value);
        if (readings.isEmpty()) {
            assertThat(new String(value, UTF_8)).matches("(?s)(\0.{4})?[\\s\0\uFEFF\\[\\]]*");
        }
        assertThat(readings)
                .noneMatch(reading ->
                        reading instanceof Rejection rejection && rejection.reason() == Reason.INTERNAL_ERROR);
    }

    /** A good fix with these fields after its own; of two with one name, the last counts. */
    private static String with(String fields) {
        return "{'driver_id':'c','delivery_id':'d','lat':40.4,'lon':-3.7,'timestamp':'2026-05-05T12:00:00Z'," + fields
                + "}";
    }

    private static Fix fix(String value) {
        return assertThat(read(value))
                .singleElement()
                .asInstanceOf(type(Fix.class))
                .actual();
    }

    private static Rejection rejection(String value) {
        return assertThat(read(value))
                .singleElement()
                .asInstanceOf(type(Rejection.class))
                .actual();
    }

    private static List<Reading> read(String value) {
        return read(value.replace('\'', '"').getBytes(UTF_8));
    }

    private static List<Reading> read(byte[] value) {
        return DECODER
                .decode(new Receipt("driver.location", new RecordPosition(0, 0, 0), NOON, NOON, ByteBuffer.wrap(value)))
                .stream()
                .map(reading -> reading instanceof Fix fix
                        ? SETTINGS.couriers().filter().check(fix)
                        : reading)
                .toList();
    }
}
