package couriereta.simulator;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.settings.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest {
    private static final Instant START = Instant.parse("2026-03-10T11:00:00Z");
    private static final List<Message> HALF_HOUR = new Fleet(new FleetShape(100, 3, 5, 7), START)
            .advanceTo(START.plusSeconds(1_800))
            .messages();

    @Test
    void seedDecidesWhatHappensAndStepSizeDoesNot() {
        assertThat(story(1, 7)).isEqualTo(story(1, 420)).isNotEqualTo(story(2, 420));
    }

    @Test
    void messagesComeInOrderOfReceiptAndNotBeforeIt() {
        assertThat(HALF_HOUR.stream().map(Message::receivedAt).toList())
                .isSorted()
                .allMatch(time -> time.isAfter(START) && !time.isAfter(START.plusSeconds(1_800)));
    }

    @Test
    void streamIsAsDirtyAsARealFleets() {
        List<ExpectedVerdict> fates =
                HALF_HOUR.stream().flatMap(message -> message.fates().stream()).toList();
        double total = fates.size();
        Set<ExpectedVerdict> rejections = EnumSet.range(ExpectedVerdict.MALFORMED, ExpectedVerdict.FAULTY_DEVICE);

        assertThat(EnumSet.complementOf(EnumSet.copyOf(fates))).containsExactly(ExpectedVerdict.IDLE);
        assertThat(fates.stream().filter(ExpectedVerdict.DUPLICATE::equals).count() / total)
                .isBetween(0.04, 0.06);
        assertThat(fates.stream().filter(rejections::contains).count() / total).isBetween(0.03, 0.05);
        assertThat(values().stream().filter(value -> value.contains("\"v2\"")).count() / total)
                .isBetween(0.08, 0.12);
        assertThat(values()).anyMatch(value -> value.startsWith("[{"));
    }

    @Test
    void twoPhonesInAHundredFallSilentForLongerThanAnyTunnel() {
        Map<String, List<Message>> byCourier = HALF_HOUR.stream().collect(groupingBy(Message::driverId));

        assertThat(byCourier.values().stream()
                        .filter(sent -> longestSilence(sent).toMinutes() >= 4))
                .hasSizeBetween(1, 2);
    }

    @Test
    void onePhoneInFourNamesDeliveriesAndTheOthersNever() {
        assertThat(HALF_HOUR.stream()
                        .filter(message -> String.valueOf(message.value()).contains("DEL-"))
                        .map(Message::driverId)
                        .distinct())
                .hasSize(25);
    }

    @Test
    void goodFixIsIdleOnlyIfItsCourierHasNoStops() {
        Fleet.Step step = new Fleet(new FleetShape(20, 0.5, 5, 1), START).advanceTo(START.plusSeconds(1_200));
        Set<String> busy = step.opened().stream().map(Order::driverId).collect(toSet());

        assertThat(couriersWith(ExpectedVerdict.ACCEPTED, step)).hasSize(10).isEqualTo(busy);
        assertThat(couriersWith(ExpectedVerdict.IDLE, step)).hasSize(10).doesNotContainAnyElementsOf(busy);
    }

    @Test
    void usualLoadIsFiveThousandStopsAndTwoHundredFixesASecond() {
        Fleet.Step step = new Fleet(new FleetShape(1_000, 5, 5, 1), START).advanceTo(START.plusSeconds(60));

        assertThat(step.opened().size() - step.closed().size()).isEqualTo(5_000);
        assertThat(step.messages().size() / 60.0).isBetween(190.0, 215.0);
    }

    @Test
    void aFewOrdersFailOrAreCancelledAndSomeFailuresAreTriedAgain() {
        var fleet = new Fleet(new FleetShape(200, 4, 60, 1), START);
        Fleet.Step step = fleet.advanceTo(START.plus(Duration.ofHours(8)));
        Map<String, Long> closings = step.closed().stream()
                .collect(groupingBy(order -> order.status().label(), counting()));
        List<List<Order>> retried = step.closed().stream().collect(groupingBy(Order::deliveryId)).values().stream()
                .filter(attempts -> attempts.size() > 1)
                .toList();

        assertThat(fleet.trueCounts().closings()).isEqualTo(closings);
        assertThat(step.closed().size() / closings.get("failed")).isBetween(20L, 26L);
        assertThat(step.closed().size() / closings.get("cancelled")).isBetween(36L, 44L);
        assertThat(retried.size() / (double) closings.get("failed")).isBetween(0.35, 0.6);
        assertThat(retried).allSatisfy(attempts -> {
            assertThat(attempts).map(Order::status).containsExactly(Closing.Kind.FAILED, Closing.Kind.DELIVERED);
            assertThat(attempts.get(1).createdAt())
                    .isAfterOrEqualTo(attempts.get(0).deliveredAt().plusSeconds(120));
            assertThat(attempts.get(1).asDelivery().destination())
                    .isEqualTo(attempts.get(0).asDelivery().destination());
        });
        assertThat(step.rows())
                .filteredOn(Delivery::isOpen)
                .map(Delivery::id)
                .containsExactlyInAnyOrderElementsOf(fleet.trueArrivals().keySet());
    }

    @ParameterizedTest
    @CsvSource({"100, 5, 500", "300, 1.667, 500", "100, 0.5, 50", "10, 0, 0", "0, 5, 0"})
    void openOrdersStayAtCouriersTimesStops(int couriers, double stops, int expected) {
        var fleet = new Fleet(new FleetShape(couriers, stops, 60, 1), START);
        Set<Order> open = new HashSet<>();
        for (int minutes : new int[] {0, 1, 45}) {
            keepOpen(open, fleet.advanceTo(START.plusSeconds(minutes * 60L)));
            assertThat(open).hasSize(expected);
        }
    }

    @Test
    void shareOfOverdueOrdersHoldsThroughAShift() {
        var fleet = new Fleet(new FleetShape(200, 5, 60, 1), START);
        Set<Order> open = new HashSet<>();
        for (int hours : new int[] {0, 1, 8}) {
            keepOpen(open, fleet.advanceTo(START.plus(Duration.ofHours(hours))));

            assertThat(open).allMatch(order -> order.promisedEta().isAfter(order.createdAt()));
            assertThat(open.stream().filter(order -> order.deliveredAt().isAfter(order.promisedEta())))
                    .hasSizeBetween(70, 160);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-1, 5, 5, couriers",
        "100001, 5, 5, couriers",
        "1, 51, 5, stops",
        "1, NaN, 5, stops",
        "1, 5, 0.09, seconds",
        "1, 5, 61, seconds"
    })
    void shapeOutOfRangeNamesTheFigure(int couriers, double stops, double seconds, String named) {
        assertThatThrownBy(() -> new FleetShape(couriers, stops, seconds, 1))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(named);
    }

    private static Set<String> couriersWith(ExpectedVerdict fate, Fleet.Step step) {
        return step.messages().stream()
                .filter(message -> message.fates().contains(fate))
                .map(Message::driverId)
                .collect(toSet());
    }

    private static void keepOpen(Set<Order> open, Fleet.Step step) {
        open.addAll(step.opened());
        step.closed().forEach(open::remove);
    }

    private static List<String> values() {
        return HALF_HOUR.stream()
                .map(message -> String.valueOf(message.value()))
                .toList();
    }

    private static Duration longestSilence(List<Message> sent) {
        return IntStream.range(1, sent.size())
                .mapToObj(i -> Duration.between(
                        sent.get(i - 1).receivedAt(), sent.get(i).receivedAt()))
                .max(Duration::compareTo)
                .orElseThrow();
    }

    private static List<Object> story(long seed, int stepSeconds) {
        var fleet = new Fleet(new FleetShape(12, 2, 5, seed), START);
        List<String> messages = new ArrayList<>();
        Set<Order> orders = new HashSet<>();
        for (int second = stepSeconds; second <= 840; second += stepSeconds) {
            Fleet.Step step = fleet.advanceTo(START.plusSeconds(second));
            step.messages().forEach(message -> messages.add(message.receivedAt() + " " + message.value()));
            orders.addAll(step.opened());
        }
        return List.of(messages, orders, fleet.trueCounts());
    }
}
