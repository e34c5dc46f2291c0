package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysAndHeadersTest {
    private static final String PLACE = "'topic':'gps','partition':0,'offset':4,";
    private static final String KCAT = "{" + PLACE + "'ts':1773144000000,'payload':'{}',";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                KCAT + "'key':'C1','headers':['app','ñ','gone',null]}",
                KCAT + "'key':'C1','headers':{'app':['ñ'],'gone':[null]}}",
                KCAT + "'key':'C1','headers':{'app':'ñ','gone':null}}",
                KCAT + "'reason':'jump','driver_id':'C1','index':0,'key':'C1','headers':['app','ñ','gone',null]}",
                KCAT + "'reason':'jump','index':3,'key_base64':'QzE=','headers':['app','ñ','gone',null]}",
                "{'records':{'gps-0':[{" + PLACE
                        + "'timestamp':1773144000000,'key':'QzE=','headers':[{'app':[-61,177]},{'gone':null}]}]}}"
            })
    void reachIngestFromEveryFormThatHasThem(String file) throws IOException {
        KafkaEventRecord record =
                KafkaEvents.of(read(file)).getRecords().get("gps-0").get(0);

        assertThat(record.getKey()).isEqualTo("QzE=");
        assertThat(record.getHeaders()).hasSize(2);
        assertThat(record.getHeaders().get(0).get("app")).isEqualTo("ñ".getBytes(UTF_8));
        assertThat(record.getHeaders().get(1)).containsEntry("gone", null);
    }

    @Test
    void anEmptyKeyIsNotAMissingOne() throws IOException {
        assertThat(read(KCAT + "'key':''}").get(0).key()).isEmpty();
        assertThat(read(KCAT + "'key':null}").get(0).key()).isNull();
    }

    @Test
    void countTowardsTheSizeOfAnEvent() throws IOException {
        long bare = KafkaEvents.bytesInEvent(read(KCAT + "'key':null}").get(0));
        String text = "x".repeat(300);

        assertThat(KafkaEvents.bytesInEvent(read(KCAT + "'key':'" + text + "'}").get(0)))
                .isEqualTo(bare + 400);
        assertThat(KafkaEvents.bytesInEvent(
                        read(KCAT + "'headers':['h','" + text + "']}").get(0)))
                .isGreaterThan(bare + "120,".length() * 300L);
    }

    @Test
    void aHeaderWithoutItsValueIsRefused() {
        assertThatThrownBy(() -> read(KCAT + "'headers':['app']}")).hasMessageContaining("line 1: `headers` must");
    }

    @Test
    void anAppsOwnPayloadFieldMakesNoKafkaRecord() throws IOException {
        String message = "{'timestamp':1773144000,'ts':1,'payload':{'lat':40}}";

        assertThat(read(message).get(0).value()).asString(UTF_8).isEqualTo(message.replace('\'', '"'));
    }

    private List<TopicRecord> read(String file) throws IOException {
        List<TopicRecord> records = new ArrayList<>();
        Path path = Files.writeString(folder.resolve("events"), file.replace('\'', '"'));
        try (EventsFile events = EventsFile.open(path, new FixDecoder(Mapping.BUILT_IN, ZoneOffset.UTC), folder)) {
            events.forEach(records::add);
        }
        return records;
    }
}
