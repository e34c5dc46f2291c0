package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.EtaRow;
import couriereta.lambda.dynamo.Table;
import couriereta.testing.Samples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Couriers {@code a} and {@code b} have a stop each. Something has spoilt an item of {@code a}'s. */
class UnreadableItemsIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    private static final List<AttributeValue> NONSENSE = List.of(
            AttributeValue.fromS("nonsense"),
            AttributeValue.fromN("9e99"),
            AttributeValue.fromB(SdkBytes.fromByteArray(new byte[] {1, 2, 3})));

    @BeforeEach
    void twoCouriersUnderWay() {
        RIG.stack
                .deliveries()
                .put(List.of(
                        Samples.stop("of a", Samples.DOOR, 3600, "a", 1),
                        Samples.stop("of b", Samples.DOOR, 3600, "b", 1)));
        RIG.refresh();
        RIG.clock.set(Samples.at(60));
        RIG.ingest(Rig.records(0, List.of(Rig.fix("a", null, 50), Rig.fix("b", null, 50))));
    }

    @ParameterizedTest
    @CsvSource({
        "ETAS, of a, motion",
        "ETAS, of a, risk_level",
        "ETAS, of a, revision",
        "ETAS, of a, lat",
        "TRACKS, a, state",
        "DESTINATIONS, ' route#a', stops"
    })
    void itemIsCountedAndRebuiltAndStopsNothing(Table table, String key, String attribute) {
        for (AttributeValue nonsense : NONSENSE) {
            spoil(table, key, attribute, nonsense);
            RIG.clock.set(RIG.clock.instant().plusSeconds(60));

            assertThat(RIG.watch().get("UnreadableItems") + RIG.refresh().get("UnreadableItems"))
                    .isPositive();

            assertThat(RIG.watch()).containsEntry("UnreadableItems", 0L);
            assertThat(RIG.refresh()).containsEntry("UnreadableItems", 0L);
            assertThat(RIG.stack.dynamo().rows())
                    .extracting(row -> row.sighting().eventTime())
                    .containsExactly(Samples.at(50), Samples.at(50));
        }
    }

    @ParameterizedTest
    @CsvSource({"ETAS, of a, event_time", "TRACKS, a, state", "TRACKS, a, version"})
    void ingestWritesOverIt(Table table, String key, String attribute) {
        spoil(table, key, attribute, NONSENSE.get(0));

        assertThat(RIG.ingest(Rig.records(1, List.of(Rig.fix("a", null, 55), Rig.fix("b", null, 55)))))
                .containsEntry("Accepted", 2L);

        assertThat(RIG.stack.dynamo().rows())
                .extracting(row -> row.sighting().eventTime())
                .containsExactly(Samples.at(55), Samples.at(55));
        assertThat(RIG.watch()).containsEntry("UnreadableItems", 0L);
    }

    @Test
    void unreadableCopyOfADeliveryIsRebuiltOnceItIsNeeded() {
        spoil(Table.DESTINATIONS, "of a", "dest_lat", NONSENSE.get(0));
        spoil(Table.ETAS, "of a", "signal", NONSENSE.get(0));

        assertThat(RIG.watch()).containsEntry("UnreadableItems", 2L).containsEntry("RowsRescored", 1L);
        assertThat(RIG.refresh()).containsEntry("DestinationsWritten", 1L);
    }

    @ParameterizedTest
    @CsvSource({"' index', bytes", "' route#a', stops"})
    void deliveryThatFinishesWhileWhatListsItCannotBeReadIsRemoved(String key, String attribute) {
        spoil(Table.DESTINATIONS, key, attribute, NONSENSE.get(2));
        RIG.stack.deliveries().remove(List.of("of a"));

        assertThat(RIG.refresh().get("RowsRemoved") + RIG.refresh().get("RowsRemoved"))
                .isOne();
        assertThat(RIG.stack.dynamo().rows()).extracting(EtaRow::deliveryId).containsExactly("of b");
    }

    @Test
    void unreadableRowOfAFinishedDeliveryIsRemoved() {
        spoil(Table.ETAS, "of a", "signal", NONSENSE.get(0));
        RIG.stack.deliveries().remove(List.of("of a"));

        assertThat(RIG.refresh()).containsEntry("RowsRemoved", 1L);
        assertThat(RIG.rows()).hasSize(1);
    }

    private static void spoil(Table table, String key, String attribute, AttributeValue value) {
        Map<String, AttributeValue> item = new HashMap<>(RIG.stack.dynamo().items(table).stream()
                .filter(each -> each.get(table.partitionKey()).s().equals(key))
                .findAny()
                .orElseThrow());
        item.put(attribute, value);
        RIG.stack
                .dynamo()
                .client()
                .putItem(put -> put.tableName(table.nameIn(RIG.stack.settings().resources()))
                        .item(item));
    }
}
