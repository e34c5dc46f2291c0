package couriereta.replay.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.notify.EventType;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts one delivery's events into words. Use it once. */
final class Narrator {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter ANOTHER_DAY =
            DateTimeFormatter.ofPattern("HH:mm 'on' d MMM", Locale.ENGLISH);

    private final ZoneId zone;
    private final List<Story.Step> steps = new ArrayList<>();
    private @Nullable Event before;
    private @Nullable Instant announced;
    private @Nullable Event silence;

    Narrator(ZoneId zone) {
        this.zone = zone;
    }

    OffsetDateTime local(Instant time) {
        return time.atZone(zone).toOffsetDateTime();
    }

    List<Story.Step> tell(List<Event> events) {
        for (Event event : events) {
            if (before == null || before.type() == EventType.FINISHED) {
                open(event);
            } else if (!before.promise().equals(event.promise())) {
                add(
                        event.revisedAt(),
                        "promise_moved",
                        "The promise moved from %s to %s."
                                .formatted(clock(before.promise(), event), clock(event.promise(), event)));
            }
            tell(event);
            before = event;
        }
        // A courier can be at the door before the order is listed. The story still opens with the order.
        Instant opening = events.get(0).revisedAt();
        steps.sort(
                Comparator.comparing(step -> Collections.max(List.of(step.time().toInstant(), opening))));
        return steps;
    }

    /** A row's first state is no event, but the first event shows it. */
    private void open(Event first) {
        announced = null;
        silence = null;
        if (before != null) {
            add(
                    first.revisedAt(),
                    "listed",
                    "Back in the orders table, promised for " + clock(first.promise(), first) + ".");
        }
        if (first.type() == EventType.REASSIGNED) {
            return;
        }
        if (first.assigned()) {
            add(first.revisedAt(), "assigned", "Assigned to " + first.courierId() + ".");
        } else if (before == null) {
            add(first.revisedAt(), "listed", "In the orders table, with no courier assigned.");
        }
    }

    private void tell(Event event) {
        String text = switch (event.type()) {
            case REASSIGNED -> reassignment(event);
            case SIGNAL_CHANGED -> signal(event);
            case ETA_CHANGED -> eta(event);
            case APPROACHING ->
                event.arrivedAt() == null
                        ? "Approaching: expected at " + clock(event.estimatedArrival(), event) + "."
                        : null;
            case ARRIVED -> event.courierId() + " arrived, " + against(event.arrivedAt(), event.promise()) + ".";
            case DEPARTED ->
                event.courierId() + " left, after " + length(event.arrivedAt(), event.departedAt()) + " at the door.";
            case RISK_CHANGED -> risk(event);
            case FINISHED -> "Finished: it left the orders table.";
        };
        // A visit is known only some time after it began or ended.
        Instant happened = event.type() == EventType.ARRIVED
                ? event.arrivedAt()
                : event.type() == EventType.DEPARTED ? event.departedAt() : null;
        if (text != null) {
            add(requireNonNullElse(happened, event.at()), event.type().label(), text);
        }
    }

    private String reassignment(Event event) {
        silence = null;
        if (event.courierId() == null) {
            return "Taken from " + event.previousCourierId() + ", and given to nobody.";
        }
        if (event.previousCourierId() == null) {
            return "Assigned to " + event.courierId() + ".";
        }
        return (event.assigned() ? "Reassigned from %s to %s." : "Passed from %s to %s, whose phone reported on it.")
                .formatted(event.previousCourierId(), event.courierId());
    }

    private @Nullable String signal(Event event) {
        Event began = silence;
        silence = event.signal() == Signal.LIVE || event.signal() == Signal.NONE
                ? null
                : requireNonNullElse(began, event);
        return switch (event.signal()) {
            case LIVE ->
                began == null
                        ? null
                        : "The signal is back, after %s without a good position."
                                .formatted(length(began.lastFixAt(), event.at()));
            // It is told when it ends, or turns out to be longer.
            case STALE -> null;
            case LOST ->
                "Signal lost: nothing from %s since %s.".formatted(event.courierId(), clock(event.lastFixAt(), event));
            case FAULTY -> "The phone of " + event.courierId() + " is faulty, and its positions are rejected.";
            case NONE -> {
                announced = null;
                yield "There is no ETA any more.";
            }
        };
    }

    private String eta(Event event) {
        Instant last = announced;
        announced = event.estimatedArrival();
        String eta = clock(announced, event) + ", " + against(announced, event.promise());
        if (last != null) {
            return "The ETA moved from %s to %s.".formatted(clock(last, event), eta);
        }
        String ahead = event.stopsAhead() == 0
                ? ""
                : event.stopsAhead() == 1 ? ", with 1 stop first" : ", with " + event.stopsAhead() + " stops first";
        boolean first =
                steps.stream().noneMatch(step -> step.type().equals(event.type().label()));
        return "%s ETA: %s. %s has %s km to go%s."
                .formatted(
                        first ? "First" : "New", eta, event.courierId(), Numbers.fixed(event.distanceKm(), 1), ahead);
    }

    private static String risk(Event event) {
        RiskLevel previous = requireNonNullElse(event.previousLevel(), RiskLevel.OK);
        if (event.cause() == null) {
            return "No longer at risk.";
        }
        String change = previous == RiskLevel.OK
                ? "At risk (%s)"
                : event.level().compareTo(previous) > 0 ? "Worse (%s)" : "Better, but still at risk (%s)";
        String over = event.minutesOver() > 0 ? ", " + length(event.minutesOver()) + " over" : "";
        return change.formatted(event.level().label()) + over + ": "
                + event.cause().phrase() + ".";
    }

    private void add(Instant time, String type, String text) {
        steps.add(new Story.Step(local(time), type, text));
    }

    /** A time that the event has, with its day if that is not the event's. */
    private String clock(@Nullable Instant time, Event event) {
        OffsetDateTime local = local(requireNonNull(time));
        return (local.toLocalDate().equals(local(event.at()).toLocalDate()) ? MINUTE : ANOTHER_DAY).format(local);
    }

    private static String against(@Nullable Instant time, Instant promise) {
        return requireNonNull(time).isAfter(promise)
                ? length(promise, time) + " after the promise"
                : length(time, promise) + " before the promise";
    }

    private static String length(@Nullable Instant from, @Nullable Instant to) {
        return length(Duration.between(requireNonNull(from), requireNonNull(to)).toMillis() / 60_000.0);
    }

    static String length(double minutes) {
        long seconds = Math.round(minutes * 60);
        long whole = Math.round(minutes);
        if (seconds < 60) {
            return seconds + " s";
        }
        return whole < 120 ? whole + " min" : whole / 60 + " h " + whole % 60 + " min";
    }
}
