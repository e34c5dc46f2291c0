package couriereta.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Signal;
import couriereta.ingest.Archive;
import couriereta.testing.Samples;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdsMatchTest {
    private static final String COURIER = "3f2b8c1e-5d4a-4e7b-9a60-0c1d2e3f4a5b";
    private static final String DELIVERY = "a41c07de9b2f4c55b0e1aa93cd7f1e20";

    private static String spelt(String id, boolean capitals) {
        return capitals ? id.toUpperCase(Locale.ROOT) : id;
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void uuidsMatchInEitherCaseAndRowsKeepTheDatabasesSpelling(boolean capitalsInDatabase, boolean assigned) {
        String id = spelt(DELIVERY, capitalsInDatabase);
        String courier = spelt(COURIER, capitalsInDatabase);
        Handset phone = new Handset(Samples.stop(id, Samples.DOOR, 3600, assigned ? courier : null, null));
        phone.courier = spelt(COURIER, !capitalsInDatabase);
        phone.naming = spelt(DELIVERY, !capitalsInDatabase);

        phone.ride(0, 30);
        assertThat(phone.pipeline.row(id).signal()).isEqualTo(Signal.LIVE);
        phone.pipeline.watch(100);

        assertThat(phone.pipeline.memory.rows).containsOnlyKeys(id);
        assertThat(phone.pipeline.row(id).signal()).isEqualTo(Signal.STALE);
        assertThat(phone.pipeline.row(id).courierId()).isEqualTo(assigned ? courier : phone.courier);
        assertThat(phone.pipeline.memory.history)
                .extracting(Archive.Entry::deliveryId)
                .containsOnly(id);
        assertThat(List.of(phone.total.unmatched(), phone.total.wrongCourier())).containsOnly(0L);
    }

    @Test
    void fixThatWaitedForItsDeliveryMatchesToo() {
        Handset phone = new Handset();
        phone.naming = spelt(DELIVERY, true);
        phone.ride(0, 10).pipeline.refresh(20, Samples.delivery(DELIVERY, 3600));

        phone.pipeline.watch();

        assertThat(phone.pipeline.row(DELIVERY).signal()).isEqualTo(Signal.LIVE);
    }

    @Test
    void otherIdsThatDifferInCaseAreOtherIds() {
        Handset phone = Handset.boundFor(1000);
        phone.courier = "C";

        assertThat(phone.ride(0, 10).total.idle()).isEqualTo(1);
    }

    @Test
    void fixThatNamesAnotherCouriersDeliveryIsCountedAndMovesNothing() {
        Handset phone = Handset.boundFor(1000);
        phone.courier = "other";
        phone.naming = "A";

        phone.ride(0, 30).pipeline.watch();

        assertThat(List.of(phone.total.wrongCourier(), phone.total.unmatched())).containsExactly(3L, 0L);
        assertThat(phone.row().signal()).isEqualTo(Signal.NONE);
    }

    @ParameterizedTest
    @CsvSource({"17, 17.0", "17.0, 17"})
    void wholeNumberMatchesItsFloat(String inDatabase, String onPhone) {
        Handset phone = new Handset(Samples.stop("A", Samples.DOOR, 3600, inDatabase, 1));
        phone.courier = onPhone;

        assertThat(phone.ride(0, 10).row().sighting().courierId()).isEqualTo(inDatabase);
    }
}
