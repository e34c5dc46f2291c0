package couriereta.rescue;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.Calibration;
import couriereta.estimate.Habits;
import couriereta.estimate.Pace;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Visit;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Everything lies on one street, where a kilometre takes two minutes and a door three. Promises are in minutes. */
class RescuerTest {
    private static final Settings SETTINGS = Settings.from(Samples.classic("ETA_URBAN_FACTOR", "1"));

    @Test
    void ownStopsAreReorderedWhenThatHarmsNone() {
        Tour ana = tour("ana", 0, stop("far", -4, 60), stop("D", 3, 12));

        Rescue best = advise(ana).get(0);

        assertThat(best.kind()).isEqualTo(Rescue.Kind.REORDER);
        assertThat(best.routes()).isEqualTo(Map.of("ana", List.of("D", "far")));
        assertThat(best.gain().toSeconds()).isCloseTo(19 * 60, within(1L));
        assertThat(best.turnLate()).isEmpty();
    }

    @Test
    void helperAtTheDoorIsNoUseWithoutTheParcel() {
        assertThat(advise(tour("ana", 0, stop("D", 10, 5)), tour("eva", 10))).isEmpty();
    }

    @Test
    void meetingHoldsUpBothCouriers() {
        Tour ana = tour("ana", 0, stop("own", -4, 9), stop("D", 3, 12));

        Rescue meet = advise(ana, tour("eva", 1)).stream()
                .filter(rescue -> rescue.kind() == Rescue.Kind.MEET)
                .findAny()
                .orElseThrow();

        assertThat(meet.meeting().at()).isCloseTo(at(120), within(1, ChronoUnit.SECONDS));
        assertThat(meet.arrival()).isCloseTo(at(600), within(1, ChronoUnit.SECONDS));
        assertThat(meet.turnLate()).containsExactly("own");
    }

    @Test
    void adviceThatMakesTwoLateInPlaceOfOneIsNotGiven() {
        Tour ana = tour("ana", 0, stop("first", -1, 3), stop("second", -2, 8), stop("D", 3, 7));

        assertThat(advise(ana, tour("eva", 0, stop("hers", -1, 3), stop("too", -2, 8))))
                .isEmpty();
    }

    @Test
    void openPickupGoesAlongAndComesFirstAtItsBestPlace() {
        Tour ana = tour(
                "ana",
                -10,
                ofOrder(stop("fetch", 2, 60), StopType.PICKUP),
                ofOrder(stop("D", 4, 20), StopType.DROPOFF));

        Rescue best = advise(ana, tour("eva", 0, stop("urgent", 1, 3), stop("relaxed", 9, 90)))
                .get(0);

        assertThat(best.kind()).isEqualTo(Rescue.Kind.PICKUP);
        assertThat(best.routes())
                .containsEntry("eva", List.of("urgent", "fetch", "D", "relaxed"))
                .containsEntry("ana", List.of());
        assertThat(best.arrival()).isCloseTo(at(14 * 60), within(1, ChronoUnit.SECONDS));
    }

    @Test
    void nobodyIsSoonerThanTheWindow() {
        Delivery windowed = stop("D", 3, 12).withDetails(new StopDetails(null, null, at(3600), null, null, null));

        assertThat(advise(tour("ana", 0, stop("far", -4, 60), windowed), tour("eva", 0)))
                .isEmpty();
    }

    @Test
    void nobodyIsSentToOrFromAPositionThatIsNotLive() {
        Tour ana = tour("ana", 0, stop("far", -4, 60), stop("D", 3, 12));
        Tour eva = tour("eva", 0);

        assertThat(advise(ana, eva)).extracting(Rescue::kind).containsExactly(Rescue.Kind.REORDER, Rescue.Kind.MEET);
        assertThat(advise(silent(ana), eva)).extracting(Rescue::kind).containsExactly(Rescue.Kind.REORDER);
        assertThat(advise(ana, silent(eva))).extracting(Rescue::kind).containsExactly(Rescue.Kind.REORDER);
    }

    private static List<Rescue> advise(Tour holder, Tour... others) {
        Delivery late = holder.stops().stream()
                .map(Stop::delivery)
                .filter(stop -> stop.id().equals("D"))
                .findAny()
                .orElseThrow();
        List<Stop> order = holder.stops().stream()
                .filter(stop -> stop.delivery().equals(late)
                        || stop.delivery().details().orderId() != null)
                .toList();
        return new Rescuer(new Scorer(SETTINGS.eta(), Calibration.NONE), SETTINGS.routes(), late, order, holder, NOON)
                .among(List.of(others));
    }

    private static Tour tour(String courier, double km, Delivery... stops) {
        Position here = northOfStart(km * 1000);
        return new Tour(
                new Sighting(courier, null, NOON, here, 30, Pace.start(here, 30.0)),
                Habits.NONE,
                true,
                Stream.of(stops).map(stop -> new Stop(stop, Visit.NONE)).toList());
    }

    private static Tour silent(Tour tour) {
        return new Tour(tour.sighting(), tour.habits(), false, tour.stops());
    }

    private static Delivery stop(String id, double km, int promise) {
        return Samples.stop(id, northOfStart(km * 1000), promise * 60, null, null);
    }

    private static Delivery ofOrder(Delivery stop, StopType type) {
        return stop.withDetails(new StopDetails(type, "o", null, null, null, null));
    }
}
