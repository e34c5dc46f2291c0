package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which of a courier's stops are not yet today's work, at one time. */
final class PlannedStops {
    /** What the stops of one round have in common. */
    private record Round(LocalDate due, @Nullable Instant shiftStart) {}

    private static final Duration MADE_LATELY = Duration.ofMinutes(90);

    private final List<TrackedStop> stops;
    private final DayProgress day;
    private final Instant time;
    private final Instant horizon;
    private final RouteRules rules;

    /** {@code stops} are all of the courier's, closed ones too. */
    PlannedStops(List<TrackedStop> stops, DayProgress day, Instant time, RouteRules rules) {
        this.stops = stops;
        this.day = day;
        this.time = time;
        this.rules = rules;
        horizon = time.plus(rules.plannedBeyond());
    }

    boolean includes(TrackedStop stop) {
        return mayBePlanned(stop) && find().contains(stop);
    }

    private boolean mayBePlanned(TrackedStop stop) {
        if (!stop.delivery.promise().isAfter(horizon) || !stop.isAssigned() || stop.visit.hasArrived()) {
            return false;
        }
        Instant start = shiftStartOf(stop.delivery);
        return (start == null || start.isAfter(time)) && stop.latest.wasOpenAt(time);
    }

    private @Nullable Instant shiftStartOf(Delivery delivery) {
        WorkingDay shift = delivery.details().day();
        return shift.reaches(delivery.promise(), rules.plannedBeyond()) ? shift.start() : null;
    }

    Set<TrackedStop> find() {
        Map<Round, List<TrackedStop>> rounds = new HashMap<>();
        for (TrackedStop stop : stops) {
            if (mayBePlanned(stop)) {
                Round round = new Round(
                        LocalDate.ofInstant(stop.delivery.promise(), zoneOf(stop)), shiftStartOf(stop.delivery));
                rounds.computeIfAbsent(round, any -> new ArrayList<>()).add(stop);
            }
        }
        if (!rounds.isEmpty()) {
            rounds.entrySet()
                    .removeIf(round ->
                            hasBegun(round.getKey(), zoneOf(round.getValue().get(0))));
        }
        if (rounds.isEmpty()) {
            return Set.of();
        }
        Set<TrackedStop> planned = new HashSet<>();
        rounds.values().forEach(planned::addAll);
        List<TrackedStop> todays = stops.stream()
                .filter(stop -> !planned.contains(stop) && isTodays(stop))
                .toList();
        rounds.values().forEach(round -> amongTodays(round, todays).forEach(planned::remove));
        return planned;
    }

    private boolean hasBegun(Round round, ZoneId zone) {
        Instant start = round.shiftStart();
        if (start != null) {
            return stops.stream().anyMatch(stop -> stop.isMadeIn(start));
        }
        return round.due().isAfter(LocalDate.ofInstant(time, zone))
                ? isBeingMadeEarly(round)
                : day.hasSetOffAt(time, zone);
    }

    /** Some fleets promise tomorrow and deliver today. A single parcel may just have been dropped at a neighbour's. */
    private boolean isBeingMadeEarly(Round round) {
        return stops.stream()
                        .filter(stop -> stop.finding != null
                                && isMadeLately(requireNonNull(stop.delivery.closing()))
                                && !stop.delivery.details().isPickup()
                                && LocalDate.ofInstant(stop.delivery.promise(), zoneOf(stop))
                                        .equals(round.due()))
                        .count()
                > 1;
    }

    private boolean isMadeLately(Closing closing) {
        return closing.kind() == Closing.Kind.DELIVERED
                && closing.publishedAt().plus(MADE_LATELY).isAfter(time);
    }

    private boolean isTodays(TrackedStop stop) {
        Closing closing = stop.delivery.closing();
        return stop.isAssigned()
                && stop.delivery.stopSequence() != null
                && (closing == null
                        || closing.publishedAt().plus(rules.plannedBeyond()).isAfter(time));
    }

    /** A round that uses any of today's numbers has a sequence of its own. */
    private List<TrackedStop> amongTodays(List<TrackedStop> round, List<TrackedStop> todays) {
        NavigableSet<Integer> places = new TreeSet<>();
        int last = Integer.MIN_VALUE;
        for (TrackedStop stop : todays) {
            int place = requireNonNull(stop.delivery.stopSequence());
            places.add(place);
            last = stop.latest.wasOpenAt(time) && !stop.visit.departed() ? Math.max(last, place) : last;
        }
        Set<Integer> own = round.stream()
                .map(stop -> stop.delivery.stopSequence())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (places.isEmpty() || !Collections.disjoint(own, places)) {
            return List.of();
        }
        int first = places.first();
        while (own.contains(first - 1)) {
            first--;
        }
        List<TrackedStop> among = new ArrayList<>();
        for (TrackedStop stop : round) {
            Integer place = stop.delivery.stopSequence();
            StopDetails details = stop.delivery.details();
            if (place != null
                    && place >= first
                    && place < last
                    && !isBeyond(details.windowStart())
                    && !isBeyond(details.day().start())) {
                among.add(stop);
            }
        }
        return among;
    }

    private boolean isBeyond(@Nullable Instant opens) {
        return opens != null && opens.isAfter(horizon);
    }

    private ZoneId zoneOf(TrackedStop stop) {
        return requireNonNullElse(stop.delivery.details().timeZone(), rules.zone());
    }
}
