package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryDaysTest {
    @Test
    void fewDeliveriesAfterMidnightMakeNoDayOfTheirOwn() {
        assertThat(DeliveryDays.of(daysOf(100, 9, 100, 10), ZoneOffset.UTC).starts())
                .containsExactly(0, 109, 209);
        assertThat(DeliveryDays.of(daysOf(3, 100), ZoneOffset.UTC).starts()).containsExactly(0);
    }

    @Test
    void daysAreThoseOfTheFleetsTimeZone() {
        List<Instant> times = List.of(Shift.NOON, Shift.NOON.plus(Duration.ofHours(5)));

        assertThat(DeliveryDays.of(times, ZoneOffset.UTC).describe()).isEqualTo("1 day, 2026-05-05");
        assertThat(DeliveryDays.of(times, ZoneId.of("Asia/Shanghai")).describe())
                .isEqualTo("2 days, 2026-05-05 to 2026-05-06");
    }

    @Test
    void splitFallsOnTheNearestDaysStartWithinItsBounds() {
        DeliveryDays days = DeliveryDays.of(daysOf(10, 10, 10, 10), ZoneOffset.UTC);

        assertThat(days.startNear(24, 1, 3)).isEqualTo(20);
        assertThat(days.startNear(26, 1, 3)).isEqualTo(30);
        assertThat(days.startNear(26, 1, 2)).isEqualTo(20);
    }

    private static List<Instant> daysOf(int... deliveries) {
        List<Instant> times = new ArrayList<>();
        for (int day = 0; day < deliveries.length; day++) {
            times.addAll(Collections.nCopies(deliveries[day], Shift.NOON.plus(Duration.ofDays(day))));
        }
        return times;
    }
}
