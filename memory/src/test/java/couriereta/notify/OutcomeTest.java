package couriereta.notify;

import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.RiskCause;
import couriereta.fix.Fix;
import couriereta.ingest.IngestReport;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.testing.Details;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeTest {
    private static Delivery promisedAt(double seconds) {
        return Samples.stop("a", Samples.northOfStart(1200), seconds, "c", 1);
    }

    @ParameterizedTest
    @CsvSource({
        "DELIVERED, 200, ON_TIME, STAY",
        "DELIVERED, 199, LATE, STAY",
        "FAILED, 900, FAILED, STATUS",
        "CANCELLED, 0, CANCELLED, STATUS"
    })
    void databaseSaysHowAndTheStaySaysWhen(
            Closing.Kind status, double promise, Outcome.Kind kind, Outcome.Evidence evidence) {
        Shift shift = new Shift(promisedAt(promise)).driveTo(1200).stand(400);

        shift.orders(shift.ended(promisedAt(promise), status));

        assertThat(shift.outcome("a")).returns(kind, Outcome::kind).returns(evidence, Outcome::evidence);
        assertThat(shift.pipeline.memory.rows).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"600, ON_TIME", "599.999, LATE"})
    void withoutAVisitTheCompletionDecidesWheneverItIsNoticed(double promise, Outcome.Kind kind) {
        Shift shift = new Shift(promisedAt(promise)).silence(600);
        Delivery delivered = shift.ended(promisedAt(promise), Closing.Kind.DELIVERED);

        shift.silence(3000).orders(delivered);

        assertThat(shift.outcome("a")).returns(kind, Outcome::kind).returns(true, Outcome::unconfirmed);
    }

    @ParameterizedTest
    @CsvSource({"1000, ON_TIME, NOTICED", "800, UNKNOWN, NONE"})
    void orderThatMerelyLeavesIsADeliveryOnlyIfTheCourierWasNear(
            double reached, Outcome.Kind kind, Outcome.Evidence evidence) {
        Shift shift = new Shift(promisedAt(900)).driveTo(reached).orders();

        assertThat(shift.outcome("a")).returns(kind, Outcome::kind).returns(evidence, Outcome::evidence);
    }

    @Test
    void removalThatIsDoubtedCountsFromWhenItWasFirstMissed() {
        Delivery[] all = IntStream.range(0, 20)
                .mapToObj(n -> Samples.stop("d" + n, Samples.northOfStart(1200), 300, "c", n))
                .toArray(Delivery[]::new);

        Shift shift = new Shift(all).driveTo(1000).orders().silence(400).orders();

        assertThat(shift.pipeline.finished("d0").ending().at()).isBefore(at(300));
        assertThat(shift.outcome("d0").kind()).isEqualTo(Outcome.Kind.ON_TIME);
    }

    /** The phone's only fix near the door comes after refresh has found the order gone. */
    @ParameterizedTest(name = "{0} s later, {1} m from the door")
    @CsvSource({"0, 0, ON_TIME", "30, 290, ON_TIME", "31, 0, UNKNOWN", "0, 310, UNKNOWN"})
    void scanAtTheClosingShowsThatTheCourierWasThere(int seconds, int metres, Outcome.Kind outcome) {
        Shift shift = new Shift(promisedAt(3000)).stand(5).silence(595).orders();
        Instant scanned = shift.pipeline.finished("a").ending().at().plusSeconds(seconds);

        shift.pipeline.send(Samples.fix(
                shift.pipeline.nextReceipt(635), "c", null, scanned, Samples.northOfStart(1200 - metres), null));

        assertThat(shift.outcome("a").kind()).isEqualTo(outcome);
    }

    @Test
    void fixesThatAPhoneUploadsAfterTheClosingEndTheStopAgain() {
        Shift shift = new Shift(promisedAt(300))
                .driveTo(300)
                .holding()
                .driveTo(1200)
                .stand(300)
                .orders()
                .silence(600);
        assertThat(shift.outcome("a").kind()).isEqualTo(Outcome.Kind.UNKNOWN);

        IngestReport report = shift.pipeline.send(shift.release().stream()
                .map(fix -> fix.with(shift.pipeline.nextReceipt(1101)))
                .toArray(Fix[]::new));

        assertThat(report.idle()).isZero();
        assertThat(shift.outcome("a"))
                .returns(Outcome.Kind.ON_TIME, Outcome::kind)
                .returns(Outcome.Evidence.STAY, Outcome::evidence);
        assertThat(shift.pipeline.told("a", EventType.FINISHED))
                .hasSize(2)
                .extracting(Notification::id)
                .doesNotHaveDuplicates();
        assertThat(shift.pipeline.memory.rows).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"100, 1500, true", "99, 1500, false", "100, 200, false"})
    void waitAtThePickupIsTheCauseIfTheCourierWasThereInTimeAndItExplainsTheDelay(
            double pickupPromise, double wait, boolean blamed) {
        Delivery drop =
                Samples.stop("drop", Samples.northOfStart(3000), 500, "c", 2).withDetails(Details.dropOffOf("o"));
        Shift shift = new Shift(
                Samples.stop("pick", Samples.northOfStart(600), pickupPromise, "c", 1)
                        .withDetails(Details.pickupOf("o")),
                drop);

        shift.driveTo(600).stand(wait).orders(drop).driveTo(3000).stand(100).orders();

        assertThat(shift.outcome("drop").kind()).isEqualTo(Outcome.Kind.LATE);
        assertThat(shift.outcome("drop").cause() == RiskCause.PICKUP_WAIT).isEqualTo(blamed);
    }
}
