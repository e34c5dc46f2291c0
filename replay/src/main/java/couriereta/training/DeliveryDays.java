package couriereta.training;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Deliveries in their order, divided into working days. The stops of one round are much alike, so a model that has seen its
 * morning must not be judged by its afternoon.
 *
 * @param starts the place of each day's first delivery
 */
record DeliveryDays(List<Integer> starts, LocalDate first, LocalDate last) {
    /** A date with less than this share of the busiest one's deliveries is part of the day before: a shift that ran late. */
    private static final double LEAST_SHARE = 0.1;

    /** There is at least one time. */
    static DeliveryDays of(List<Instant> times, ZoneId zone) {
        List<LocalDate> dates =
                times.stream().map(time -> LocalDate.ofInstant(time, zone)).toList();
        Map<LocalDate, Long> counts =
                dates.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        double least = Collections.max(counts.values()) * LEAST_SHARE;
        List<Integer> starts = new ArrayList<>();
        LocalDate day = LocalDate.MIN;
        for (int place = 0; place < dates.size(); place++) {
            LocalDate date = dates.get(place);
            if (date.isAfter(day) && counts.getOrDefault(date, 0L) >= least) {
                starts.add(starts.isEmpty() ? 0 : place);
                day = date;
            }
        }
        return new DeliveryDays(starts, Collections.min(counts.keySet()), Collections.max(counts.keySet()));
    }

    int count() {
        return starts.size();
    }

    /** How many days begin before this place. */
    int before(int place) {
        return (int) starts.stream().filter(start -> start < place).count();
    }

    /** Of the days from the {@code earliest} to the {@code latest}, counted from 0, the start nearest to this place; the place itself if there is none. */
    int startNear(int place, int earliest, int latest) {
        return latest < earliest
                ? place
                : Collections.min(
                        starts.subList(earliest, latest + 1),
                        Comparator.comparingInt(start -> Math.abs(start - place)));
    }

    String describe() {
        return count() == 1 && first.equals(last)
                ? "1 day, " + first
                : count() + (count() == 1 ? " day, " : " days, ") + first + " to " + last;
    }
}
