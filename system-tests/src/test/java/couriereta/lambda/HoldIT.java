package couriereta.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.lambda.dynamo.Table;
import couriereta.local.TopicRecord;
import couriereta.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Holding back, through the handlers and DynamoDB. */
class HoldIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    private static final String[] HOLD = {"ETA_HOLD_SECONDS", "30"};

    private long offset;

    @BeforeEach
    void setOff() {
        RIG.order(1, 7200);
        send(60, Rig.fix("c", "d0", 55), Rig.fix("c", "d0", 59));
    }

    private Map<String, Long> send(int seconds, String... values) {
        RIG.clock.set(Samples.at(seconds));
        return RIG.ingest(
                Stream.of(values)
                        .map(value -> new TopicRecord(4, offset++, Samples.at(seconds), value.getBytes(UTF_8)))
                        .toList(),
                HOLD);
    }

    @Test
    void heldRecordsComeBackAsTheyWereArraysAndBadOnesToo() throws IOException {
        String bad = Rig.fix("c", "d0", 66).replaceAll("\"lat\":[\\d.]+", "\"lat\":\"north\"");
        assertThat(send(
                        70,
                        Rig.fix("c", "d0", 64),
                        "[" + Rig.fix("c", "d0", 65) + "," + bad + "," + Rig.fix("c", "d0", 67) + "]"))
                .containsEntry("Records", 2L)
                .containsEntry("Fixes", 0L);

        assertThat(send(90, Rig.fix("c", "d0", 67), Rig.fix("c", "d0", 89)))
                .containsEntry("Accepted", 4L)
                .containsEntry("Duplicate", 1L)
                .containsEntry("Rejected", 1L);

        assertThat(RIG.history()).containsExactlyInAnyOrder("c@55", "c@59", "c@64", "c@65", "c@67", "c@89");
        assertThat(RIG.quarantine()).singleElement().asString().contains("north");
    }

    @Test
    void fixesThatAMappingKnowsOnlyByTheFirstOfThemAreNotHeld(@TempDir Path folder) throws IOException {
        Path mapping = Files.writeString(folder.resolve("mapping.yaml"), """
        schemas:
          - name: trail
            when: /opens
            each: /points
            driver_id: /driver_id
            delivery_id: /delivery_id
            timestamp: /timestamp
            lat: /lat
            lon: /lon
        """);
        String message = "{\"points\":[%s,%s]}"
                .formatted(Rig.fix("c", "d0", 64).replace("{", "{\"opens\":true,"), Rig.fix("c", "d0", 67));
        RIG.clock.set(Samples.at(70));

        assertThat(RIG.ingest(
                        List.of(new TopicRecord(4, offset, Samples.at(70), message.getBytes(UTF_8))),
                        "ETA_HOLD_SECONDS",
                        "30",
                        "ETA_MAPPING",
                        mapping.toString()))
                .containsEntry("Accepted", 2L);
        assertThat(RIG.history()).containsExactlyInAnyOrder("c@55", "c@59", "c@64", "c@67");
    }

    @Test
    void watchAppliesWhatIsLeftAlsoOnceHoldingIsOff() {
        send(65, Rig.fix("c", "d0", 64));
        RIG.clock.set(Samples.at(70));

        RIG.watch();
        RIG.watch();

        assertThat(RIG.history()).containsExactlyInAnyOrder("c@55", "c@59", "c@64");
    }

    @Test
    void aHoldWhoseReplyWasLostLosesNothing() {
        AtomicBoolean first = new AtomicBoolean(true);
        RIG.proxy.rule = call -> {
            FaultProxy.Reply reply = call.forward();
            return call.writesTo("courier_tracks") && call.body().get("Item").has("records") && first.getAndSet(false)
                    ? FaultProxy.Reply.error(500, "InternalServerError")
                    : reply;
        };
        assertThat(send(65, Rig.fix("c", "d0", 64))).containsEntry("Accepted", 1L);
        send(95, Rig.fix("c", "d0", 94));

        assertThat(Set.copyOf(RIG.history())).containsExactlyInAnyOrder("c@55", "c@59", "c@64", "c@94");
    }

    private static void spoilTheItem() {
        RIG.stack
                .dynamo()
                .client()
                .putItem(put -> put.tableName(
                                Table.TRACKS.nameIn(RIG.stack.settings().resources()))
                        .item(Map.of(
                                "driver_id",
                                AttributeValue.fromS(" held#4"),
                                "entry",
                                AttributeValue.fromS("held"),
                                "version",
                                AttributeValue.fromS("seven"))));
    }

    @Test
    void anUnreadableItemOfASilentPartitionIsCountedOnceAndEmptied() {
        send(65, Rig.fix("c", "d0", 64));
        spoilTheItem();
        RIG.log.clear();

        RIG.watch();
        RIG.watch();

        assertThat(RIG.log)
                .filteredOn(line -> line.contains("\"UnreadableItems\":1"))
                .hasSize(1);
    }

    @Test
    void anUnreadableItemIsReplacedAlsoByABatchThatHoldsNothing() {
        spoilTheItem();
        assertThat(send(95, Rig.fix("c", "d0", 94)))
                .containsEntry("UnreadableItems", 1L)
                .containsEntry("Accepted", 1L);
        assertThat(send(100, Rig.fix("c", "d0", 99))).containsEntry("UnreadableItems", 0L);
    }

    @Test
    void anItemThatCannotBeReadIsCountedAndStopsNothing() {
        spoilTheItem();

        assertThat(send(65, Rig.fix("c", "d0", 64))).containsEntry("UnreadableItems", 1L);
        assertThat(send(95, Rig.fix("c", "d0", 94)))
                .containsEntry("UnreadableItems", 0L)
                .containsEntry("Accepted", 2L);
    }
}
