package couriereta.lambda.registry;

import static couriereta.lambda.registry.FakeRegistry.framed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.firehose.ArchiveRecords;
import couriereta.lambda.mapping.Mapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.memory.ManualClock;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.testing.Samples;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON is written with single quotes here. */
class AvroDecodingTest {
    private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");
    private static final String FIX = """
            {'type':'record','name':'Fix','fields':[
              {'name':'driver_id','type':['null','string']},
              {'name':'timestamp','type':{'type':'long','logicalType':'local-timestamp-millis'}},
              {'name':'lat','type':'double'}, {'name':'lon','type':'float'},
              {'name':'speed_kmh','type':['null','double']}]}""";
    private static final String VALUE =
            "{'driver_id':{'string':'c'},'timestamp':1777989600000,'lat':40.4,'lon':-3.7,'speed_kmh':null}";

    @AutoClose
    private final FakeRegistry server = new FakeRegistry();

    private final ManualClock clock = new ManualClock(Samples.NOON);
    private String login = "key:hush";
    private final RegistryDecoder registry =
            RegistryDecoder.of(new Resources.Registry(server.url() + "/", "", ""), () -> login, clock);
    private FixDecoder decoder = new FixDecoder(Mapping.BUILT_IN, MADRID, registry);

    @Test
    void avroIsReadByTheBuiltInSchemaAndItsSchemaIsFetchedOnce() throws IOException {
        byte[] value = server.serialize(1, FIX, VALUE);
        decode(value);

        assertThat((Fix) decode(value))
                .extracting(Fix::courierId, Fix::eventTime, Fix::position, Fix::speedKmh)
                .containsExactly("c", Samples.NOON, Samples.START, null);
        assertThat(server.requests).containsExactly("Basic a2V5Omh1c2g=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'long','logicalType':'timestamp-millis'}       | 1777982400500       | '2026-05-05T12:00:00.500Z'
            {'type':'long','logicalType':'timestamp-micros'}       | 1777982400000000    | '2026-05-05T12:00:00Z'
            {'type':'long','logicalType':'timestamp-nanos'}        | 1777982400000000000 | '2026-05-05T12:00:00Z'
            {'type':'long','logicalType':'local-timestamp-micros'} | 1777982400000000    | '2026-05-05T12:00:00'
            {'type':'long','connect.name':'io.debezium.time.MicroTimestamp'} | 1777982400000000 | '2026-05-05T12:00:00'
            {'type':'int','logicalType':'date'}                    | 20578               | '2026-05-05'
            {'type':'int','logicalType':'time-millis'}             | 45000000            | '12:30:00'
            {'type':'long','logicalType':'unheard-of'}             | 9007199254740993    | 9007199254740993
            {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | '\\u00fe\\u008e' | -3.70
            {'type':'fixed','name':'u','size':16,'logicalType':'uuid'} | '0123456789abcdef' | '30313233-3435-3637-3839-616263646566'
            {'type':'record','name':'io.debezium.data.VariableScaleDecimal','fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]} | {'scale':1,'value':'A'} | 6.5
            {'type':'enum','name':'e','symbols':['a','b']}         | 'b'                 | 'b'
            {'type':'map','values':{'type':'array','items':['null','boolean']}} | {'ñ':[null,{'boolean':true}],'e':[]} | {'ñ':[null,true],'e':[]}
            """)
    void typeBecomesItsPlainValue(String type, String value, String json) throws Exception {
        byte[] avro = server.serialize(1, record(type), "{'v':" + value + "}");

        assertThat(new JsonMapper().readTree(registry.toJson(avro)))
                .isEqualTo(new JsonMapper().readTree(("{'v':" + json + "}").replace('\'', '"')));
    }

    @Test
    void referencesAreFollowed() throws Exception {
        server.register(
                        "/subjects/geo point/versions/2",
                        "{'type':'record','name':'Point','fields':[{'name':'k','type':'Kind'}]}")
                .putArray("references")
                .addObject()
                .put("name", "Kind")
                .put("subject", "kind")
                .put("version", 1);
        server.register("/subjects/kind/versions/1", "{'type':'enum','name':'Kind','symbols':['a','b']}");
        server.register("/schemas/ids/1", record("'Point'"))
                .putArray("references")
                .addObject()
                .put("name", "Point")
                .put("subject", "geo point")
                .put("version", 2);

        assertThat(new String(registry.toJson(framed(1, new byte[] {2})), UTF_8))
                .isEqualTo("{\"v\":{\"k\":\"b\"}}");
    }

    @Test
    void jsonSchemaIsReadAsJsonAndProtobufIsNamed() {
        byte[] json = "{\"driver_id\":\"c\",\"timestamp\":1777982400,\"lat\":40.4,\"lon\":-3.7}".getBytes(UTF_8);
        server.register("/schemas/ids/1", "{}").put("schemaType", "JSON");
        server.register("/schemas/ids/2", "message M {}").put("schemaType", "PROTOBUF");
        server.register("/schemas/ids/3", "{'type':'Nothing'}");

        assertThat(decode(framed(1, json))).isInstanceOf(Fix.class);
        assertThat(detailOf(framed(2, new byte[2]))).contains("Protobuf");
        assertThat(detailOf(framed(3, new byte[2]))).contains("schema 3, which is not valid Avro");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'string' | '42'
            'long'   | 42
            {'type':'record','name':'Key','fields':[{'name':'id','type':'int'}]} | {'id':42}
            """)
    void badElementIsQuarantinedAsJsonWithItsAvroKeyAsText(String keySchema, String key) throws IOException {
        String mapping = "schemas: [{name: n, each: /v, driver_id: $key, timestamp: $timestamp, lat: /y, lon: /x}]";
        decoder = new FixDecoder(MappingFile.parse(mapping.getBytes(UTF_8), "m"), MADRID, registry);
        KafkaEvent.KafkaEventRecord record = recordOf(server.serialize(
                1,
                record("{'type':'array','items':{'type':'map','values':'double'}}"),
                "{'v':[{'y':40.4,'x':-3.7},{'y':1.5}]}"));
        record.setKey(Base64.getEncoder().encodeToString(server.serialize(2, keySchema, key)));

        List<Reading> readings = decoder.decode(record, Samples.NOON);
        JsonNode line = quarantined(readings.get(1));

        assertThat(((Fix) readings.get(0)).courierId()).isEqualTo("42");
        assertThat(line.get("key").asText() + " " + line.get("payload").asText())
                .isEqualTo("42 {\"v\":[{\"y\":1.5}]}");
    }

    @Test
    void withoutARegistryTheRejectionNamesTheSettingAndKeepsTheBytes() throws IOException {
        byte[] value = server.serialize(1, FIX, VALUE);
        JsonNode line = quarantined(FixDecoder.of(Settings.from(Map.of()))
                .decode(recordOf(value), Samples.NOON)
                .get(0));

        assertThat(line.get("detail").asText()).contains("ETA_SCHEMA_REGISTRY_URL");
        assertThat(decode(line.get("payload_base64").binaryValue())).isInstanceOf(Fix.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'string'                        | feffffff0f41         | MALFORMED
            'string'                        | 0141                 | MALFORMED
            'int'                           | 0202                 | MALFORMED
            ['null','int']                  | 04                   | MALFORMED
            {'type':'fixed','name':'f','size':2000000000} | 00     | MALFORMED
            {'type':'int','logicalType':'date'} | ffffffffffff     | MALFORMED
            {'type':'array','items':'null'} | feffffffffffffff7f   | TOO_LARGE
            {'type':'array','items':'null'} | ffffffffffffffffff0100 | MALFORMED
            'R'                             | 00                   | TOO_LARGE
            """)
    void hostileValueIsRejected(String type, String hex, Reason reason) {
        server.register("/schemas/ids/1", record(type));

        assertThat(((Rejection) decode(framed(1, HexFormat.of().parseHex(hex)))).reason())
                .isEqualTo(reason);
    }

    @Test
    void damagedValueNeverThrows() throws IOException {
        byte[] good = server.serialize(1, FIX, VALUE);
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            byte[] bad = Arrays.copyOf(good, 6 + random.nextInt(good.length));
            bad[5 + random.nextInt(bad.length - 5)] = (byte) random.nextInt();

            assertThat(decode(bad) instanceof Rejection rejection ? rejection.reason() : null)
                    .isNotEqualTo(Reason.INTERNAL_ERROR);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | {"error_code":50001} | answered 500
            429 | slow down            | answered 429
            401 | {"error_code":401}   | refuses the login
            403 | no                   | refuses the login
            404 | {"error_code":404}   | ETA_SCHEMA_REGISTRY_URL
            302 | elsewhere            | ETA_SCHEMA_REGISTRY_URL
            200 | <html>               | ETA_SCHEMA_REGISTRY_URL
            """)
    void outageThrowsAndIsNotRemembered(int status, String body, String message) throws IOException {
        byte[] value = server.serialize(1, FIX, VALUE);
        server.outage = new FakeRegistry.Answer(status, body);
        assertThatThrownBy(() -> decode(value))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush");

        server.outage = null;
        assertThat(decode(value)).isInstanceOf(Fix.class);
    }

    @Test
    void registryThatIsDownDelaysOnlySchemasThatAreNew() throws IOException {
        byte[] value = server.serialize(1, FIX, VALUE);
        decode(value);
        server.close();

        assertThat(decode(value)).isInstanceOf(Fix.class);
        assertThatThrownBy(() -> decode(framed(2, new byte[1]))).hasMessageContaining("cannot be reached");
    }

    @Test
    void rotatedLoginIsFetchedAfterARefusal() throws IOException {
        byte[] value = server.serialize(1, FIX, VALUE);
        server.outage = new FakeRegistry.Answer(401, "no");
        assertThatThrownBy(() -> decode(value)).isInstanceOf(UsageException.class);
        server.outage = null;
        login = "a:b";
        decode(value);

        assertThat(server.requests).last().isEqualTo("Basic YTpi");
    }

    @Test
    void unknownIdAmongKnownOnesIsRejectedAtOnceAndAskedForAgainLater() throws IOException {
        byte[] stray = framed(9, new byte[1]);
        registry.awaitSchemas(batchOf(List.of(stray, server.serialize(1, FIX, VALUE))));
        assertThat(detailOf(stray)).contains("schema 9, which the registry does not have");
        assertThat(server.requests).hasSize(2);

        byte[] registered = server.serialize(9, FIX, VALUE);
        clock.set(Samples.at(31));
        assertThat(decode(registered)).isInstanceOf(Fix.class);
    }

    @ParameterizedTest
    @CsvSource({"1, 60", "500, 30000"})
    void registryThatKnowsNoIdHoldsABatchAMinuteForEachRecord(int records, int seconds) {
        KafkaEvent batch = batchOf(Collections.nCopies(records, framed(9, new byte[1])));
        for (int second : new int[] {0, seconds - 1}) {
            clock.set(Samples.at(second));
            assertThatThrownBy(() -> registry.awaitSchemas(batch)).hasMessageContaining("ETA_SCHEMA_REGISTRY_URL");
        }

        clock.set(Samples.at(seconds));
        registry.awaitSchemas(batch);
    }

    @Test
    void loginIsNeverShown() {
        assertThat(Settings.from(Map.of("ETA_SCHEMA_REGISTRY_LOGIN", "key:hush"))
                        .toString())
                .doesNotContain("hush");
        assertThatThrownBy(() -> Settings.from(Map.of("ETA_SCHEMA_REGISTRY_LOGIN", "hush")))
                .hasMessage("ETA_SCHEMA_REGISTRY_LOGIN must be user:password");
    }

    private static String record(String type) {
        return "{'type':'record','name':'R','fields':[{'name':'v','type':" + type + "}]}";
    }

    private static JsonNode quarantined(Reading reading) throws IOException {
        return new JsonMapper()
                .readTree(
                        ArchiveRecords.quarantine(List.of((Rejection) reading)).get(0));
    }

    private String detailOf(byte[] value) {
        return ((Rejection) decode(value)).detail();
    }

    private Reading decode(byte[] value) {
        return decoder.decode(recordOf(value), Samples.NOON).get(0);
    }

    private static KafkaEvent batchOf(List<byte[]> values) {
        KafkaEvent batch = new KafkaEvent();
        batch.setRecords(
                Map.of("t-0", values.stream().map(AvroDecodingTest::recordOf).toList()));
        return batch;
    }

    private static KafkaEvent.KafkaEventRecord recordOf(byte[] value) {
        KafkaEvent.KafkaEventRecord record = new KafkaEvent.KafkaEventRecord();
        record.setTimestamp(Samples.NOON.toEpochMilli());
        record.setValue(Base64.getEncoder().encodeToString(value));
        return record;
    }
}
