package couriereta.reports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.notify.EventType;
import couriereta.settings.Settings;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts one delivery's events into words. Use it once. */
final class Narrator {
    /** The timeline does not say what the stage had set. */
    private static final Duration PLANNED_BEYOND =
            Settings.from(Map.of()).routes().plannedBeyond();

    /** A stop of a courier who is under way has its ETA sooner than this. */
    private static final Duration FIRST_ETA_WITHIN = Duration.ofMinutes(5);

    private final ZoneId zone;
    private final List<Story.Step> steps = new ArrayList<>();
    private @Nullable Event before;
    private @Nullable Instant announced;
    private @Nullable Event silence;

    /** The courier's signal, as the last event showed it. */
    private Signal shown = Signal.NONE;

    /** Whether it has been told as planned, and has had no ETA since. */
    private boolean planned;

    /** The arrival that was last told, unless it has been withdrawn. */
    private @Nullable Instant visit;

    /** The latest finish, unless the stop has been reopened. */
    private @Nullable Event finish;

    /** The model that was last told. */
    private @Nullable String model;

    Narrator(ZoneId zone) {
        this.zone = zone;
    }

    OffsetDateTime local(Instant time) {
        return time.atZone(zone).toOffsetDateTime();
    }

    List<Story.Step> tell(DeliveryEvents delivery) {
        List<Event> events = delivery.events();
        for (Event event : events) {
            if (before == null || reopens(event)) {
                open(event);
            } else {
                tellChanges(before, event);
            }
            tellWait(event);
            tellModel(event);
            tell(event);
            before = event;
        }
        delivery.pickups().forEach(this::tellPickup);
        delivery.incidents()
                .forEach(incident -> steps.addAll(
                        new IncidentNarrator(incident, delivery.last().deliveryId(), zone).tell()));
        delivery.actions().forEach(action -> add(action.at(), action.type().label(), action.text()));
        // A courier can be at the door before the order is listed. The story still opens with the order.
        Instant opening = events.get(0).revisedAt();
        steps.sort(
                Comparator.comparing(step -> Collections.max(List.of(step.time().toInstant(), opening))));
        return steps;
    }

    /** What else follows a finish corrects it. Release 0.2.0, whose rows have no attempt, made no corrections. */
    private boolean reopens(Event event) {
        return finish != null
                && event.revisedAt().isAfter(finish.revisedAt())
                && (event.type() != EventType.FINISHED
                        || event.attempt() == null
                        || !event.attempt().equals(finish.attempt()));
    }

    /** A row's first state is no event, but the first event shows it. */
    private void open(Event first) {
        announced = null;
        silence = null;
        shown = Signal.NONE;
        planned = false;
        visit = null;
        finish = null;
        if (before != null) {
            String promised = "promised for " + Phrases.clock(first.promise(), first.revisedAt(), zone) + ".";
            add(
                    first.revisedAt(),
                    "listed",
                    isNewAttempt(before, first)
                            ? "Reopened for attempt " + first.attempt() + ", " + promised
                            : "Back in the orders table, " + promised);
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

    /** These have no event of their own, and show in the next. */
    private void tellChanges(Event earlier, Event event) {
        if (!earlier.promise().equals(event.promise())) {
            add(
                    event.revisedAt(),
                    "promise_moved",
                    "The promise moved from %s to %s."
                            .formatted(
                                    Phrases.clock(earlier.promise(), event.revisedAt(), zone),
                                    Phrases.clock(event.promise(), event.revisedAt(), zone)));
        }
        if (isNewAttempt(earlier, event)) {
            add(
                    event.revisedAt().isAfter(earlier.at()) ? event.revisedAt() : event.at(),
                    "new_attempt",
                    "Attempt " + event.attempt() + " begins"
                            + (visit == null ? "." : ": the visit at " + clock(visit, event) + " no longer counts."));
            visit = null;
        } else if (visit != null && isWithdrawn(visit, earlier, event)) {
            add(
                    event.arrivedAt() == null ? event.at() : event.arrivedAt(),
                    "visit_withdrawn",
                    "The visit at " + clock(visit, event) + " is withdrawn: it did not serve this stop.");
            visit = null;
        }
    }

    /**
     * A planned row announces nothing, but the next event shows that a stop whose promise was far off has been without an ETA.
     * Release 0.2.0, whose rows have no attempt, planned nothing.
     */
    private void tellWait(Event event) {
        boolean hasEta = event.signal() != Signal.NONE;
        if (event.previousSignal() == Signal.NONE || !hasEta) {
            Instant since =
                    before == null ? requireNonNullElse(event.listedAt(), event.revisedAt()) : event.revisedAt();
            Instant promise = since.isBefore(event.revisedAt())
                    ? requireNonNullElse(event.firstPromise(), event.promise())
                    : event.promise();
            boolean isNew = before == null || (event.type() != EventType.FINISHED && since.isAfter(before.revisedAt()));
            if (isNew
                    && !planned
                    && event.attempt() != null
                    && promise.isAfter(since.plus(PLANNED_BEYOND))
                    && (!hasEta || event.at().isAfter(since.plus(FIRST_ETA_WITHIN)))) {
                planned = true;
                steps.add(
                        since.isBefore(event.revisedAt()) ? 0 : steps.size(),
                        new Story.Step(
                                local(since),
                                "planned",
                                "Planned: it is not due until " + Phrases.clock(promise, since, zone)
                                        + ", and waits without an ETA."));
            }
        }
        planned &= !hasEta;
    }

    /** A change of model has no event of its own. After the arrival it changes nothing. */
    private void tellModel(Event event) {
        if (event.estimatedArrival() != null
                && event.arrivedAt() == null
                && event.type() != EventType.FINISHED
                && !Objects.equals(model, event.model())) {
            model = event.model();
            add(
                    event.at(),
                    "model",
                    "From here on, the ETAs come from " + (model == null ? "no model." : "model " + model + "."));
        }
    }

    /** Only the current stop is told that the signal has changed. A later one shows it in its next event. */
    private void tellSignalShown(Event event) {
        if (event.signal() == shown || event.type() == EventType.REASSIGNED || event.type() == EventType.FINISHED) {
            return;
        }
        boolean wasTold = shown == Signal.LOST || shown == Signal.FAULTY;
        String text = signal(event);
        if (event.signal() == Signal.LIVE) {
            text = wasTold ? "By now the signal is back." : null;
        }
        if (text != null && event.signal() != Signal.NONE) {
            add(event.at(), EventType.SIGNAL_CHANGED.label(), text);
        }
    }

    private static boolean isNewAttempt(Event earlier, Event event) {
        return requireNonNullElse(event.attempt(), 1) > requireNonNullElse(earlier.attempt(), 1);
    }

    /** A late fix may move an arrival a little, but one after the departure is another visit. */
    private static boolean isWithdrawn(Instant told, Event earlier, Event event) {
        Instant arrival = event.arrivedAt();
        return arrival == null
                || (event.type() == EventType.ARRIVED && arrival.isAfter(told))
                || (earlier.departedAt() != null && arrival.isAfter(earlier.departedAt()));
    }

    private void tell(Event event) {
        tellArrival(event);
        if (event.previousSignal() == Signal.NONE && event.type() == EventType.ETA_CHANGED) {
            announced = null;
        }
        if (event.type() != EventType.SIGNAL_CHANGED) {
            tellSignalShown(event);
        }
        String text = switch (event.type()) {
            case REASSIGNED -> reassignment(event);
            case SIGNAL_CHANGED -> signal(event);
            case ETA_CHANGED -> eta(event);
            case APPROACHING ->
                event.arrivedAt() == null
                        ? "Approaching: expected at " + clock(event.estimatedArrival(), event) + "."
                        : null;
            case DEPARTED ->
                event.arrivedAt() == null
                        ? "No visit was seen, but the courier reached the drop-off, so the pickup was made."
                        : event.courierId() + " left, after " + length(event.arrivedAt(), event.departedAt())
                                + " at the door.";
            case RISK_CHANGED -> risk(event);
            case FINISHED -> finish == null ? closing(event) : correction(finish, event);
            // An arrival has just been told, and incidents have rows and a narrator of their own.
            default -> null;
        };
        if (text != null) {
            // A visit is known only some time after it ended.
            Instant happened = event.type() == EventType.DEPARTED ? event.departedAt() : null;
            boolean corrects = event.type() == EventType.FINISHED && finish != null;
            add(
                    requireNonNullElse(happened, event.at()),
                    corrects ? "corrected" : event.type().label(),
                    text);
        }
        if (event.type() == EventType.FINISHED) {
            finish = event;
        }
    }

    /** An arrival that only the closing brought to light has no event before the finish. */
    private void tellArrival(Event event) {
        Instant arrival = event.arrivedAt();
        if (arrival == null || arrival.equals(visit)) {
            return;
        }
        if (visit == null) {
            add(
                    arrival,
                    EventType.ARRIVED.label(),
                    event.courierId() + " arrived, " + against(arrival, event.promise()) + ".");
            visit = arrival;
        } else if (event.type() == EventType.FINISHED) {
            if (!clock(visit, event).equals(clock(arrival, event))) {
                add(
                        event.at(),
                        "corrected",
                        "The arrival is corrected from %s to %s, %s."
                                .formatted(
                                        clock(visit, event), clock(arrival, event), against(arrival, event.promise())));
            }
            visit = arrival;
        }
    }

    private String closing(Event event) {
        if (event.closedAt() == null) {
            return "Finished: it left the orders table.";
        }
        String how = switch (requireNonNull(event.outcome())) {
            case ON_TIME, LATE -> "was closed";
            case FAILED -> "failed";
            case CANCELLED -> "was cancelled";
            case UNKNOWN -> "left the orders table";
        };
        return "Finished: the order " + how + " at " + clock(event.closedAt(), event) + ".";
    }

    private static String correction(Event earlier, Event event) {
        String was = Phrases.outcome(requireNonNull(earlier.outcome()), earlier.minutesLate());
        String is = Phrases.outcome(requireNonNull(event.outcome()), event.minutesLate());
        return was.equals(is)
                ? "Finished again on later evidence, and still " + is + "."
                : "Corrected on later evidence: it is " + is + ", and was first counted as " + was + ".";
    }

    private void tellPickup(Event pickup) {
        Instant arrival = requireNonNull(pickup.arrivedAt());
        String reached = "%s reached its pickup %s, %s there"
                .formatted(pickup.courierId(), pickup.deliveryId(), against(arrival, pickup.promise()));
        add(
                arrival,
                "pickup",
                pickup.departedAt() == null
                        ? reached + "."
                        : reached + ", and stayed " + length(arrival, pickup.departedAt()) + ".");
    }

    private String reassignment(Event event) {
        silence = null;
        shown = Signal.NONE;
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
        Event began = event.previousSignal() == Signal.LIVE ? null : silence;
        shown = event.signal();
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
        String over = event.minutesOver() > 0 ? ", " + Phrases.length(event.minutesOver()) + " over" : "";
        return change.formatted(event.level().label()) + over + ": "
                + event.cause().phrase() + ".";
    }

    private void add(Instant time, String type, String text) {
        steps.add(new Story.Step(local(time), type, text));
    }

    /** A time that the event has, with its day if that is not the event's. */
    private String clock(@Nullable Instant time, Event event) {
        return Phrases.clock(requireNonNull(time), event.at(), zone);
    }

    private static String against(@Nullable Instant time, Instant promise) {
        return requireNonNull(time).isAfter(promise)
                ? length(promise, time) + " after the promise"
                : length(time, promise) + " before the promise";
    }

    private static String length(@Nullable Instant from, @Nullable Instant to) {
        return Phrases.length(
                Duration.between(requireNonNull(from), requireNonNull(to)).toMillis() / 60_000.0);
    }
}
