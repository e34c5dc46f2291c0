package couriereta.reports;

import couriereta.estimate.RiskLevel;
import couriereta.notify.Outcome;
import couriereta.route.StopType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code explain} tells of one delivery, with times in its own zone.
 *
 * @param firstPromisedEta null unless the promise has changed
 * @param attempts null in the rows of release 0.2.0
 * @param outcome null while the delivery is open, as is all else that its finish says
 * @param warningMinutes from the flag that stayed up to the promise; negative if the promise came first
 * @param verdict the outcome, its evidence and cause, and the warning, in words
 */
record Story(
        String deliveryId,
        String stopType,
        String client,
        String zone,
        @Nullable String courier,
        String timeZone,
        @Nullable OffsetDateTime firstPromisedEta,
        OffsetDateTime promisedEta,
        @Nullable Integer attempts,
        @Nullable OffsetDateTime arrivedAt,
        @Nullable OffsetDateTime closedAt,
        @Nullable String outcome,
        @Nullable Boolean unconfirmed,
        @Nullable Double minutesLate,
        @Nullable String evidence,
        @Nullable String cause,
        @Nullable Integer pickupWaitMinutes,
        @Nullable Double warningMinutes,
        String verdict,
        List<Step> steps) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEE d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    /** The type is a notification's, or one of those in docs/reference/files.md. */
    record Step(OffsetDateTime time, String type, String text) {}

    static Story of(DeliveryEvents delivery) {
        Event last = delivery.last();
        FinishedEvent finish = delivery.finish();
        Narrator narrator = new Narrator(last.timeZone());
        return new Story(
                last.deliveryId(),
                last.stopType().label(),
                last.client(),
                last.zone(),
                last.courierId(),
                last.timeZone().getId(),
                last.firstPromise() == null ? null : narrator.local(last.firstPromise()),
                narrator.local(last.promise()),
                last.attempt(),
                last.arrivedAt() == null ? null : narrator.local(last.arrivedAt()),
                finish == null ? null : narrator.local(finish.closedAt()),
                finish == null ? null : finish.outcome().label(),
                finish == null ? null : Boolean.valueOf(finish.unconfirmed()),
                finish == null ? null : Double.valueOf(finish.minutesLate()),
                finish == null ? null : finish.evidence().label(),
                finish == null || finish.cause() == null ? null : finish.cause().label(),
                finish == null ? null : finish.pickupWaitMinutes(),
                finish == null || finish.warningMinutes() == null
                        ? null
                        : Double.valueOf(Math.round(finish.warningMinutes() * 100) / 100.0),
                finish == null
                        ? "Still open when the timeline ends, at the level "
                                + last.level().label() + "."
                        : verdictOf(finish, last),
                narrator.tell(delivery));
    }

    private static String verdictOf(FinishedEvent finish, Event last) {
        List<String> sentences = new ArrayList<>();
        String outcome = Phrases.outcome(finish.outcome(), finish.minutesLate());
        sentences.add(Phrases.capitalized(outcome) + ", going by " + Phrases.evidence(finish.evidence()) + ".");
        if (finish.cause() != null) {
            sentences.add("The cause: " + finish.cause().phrase() + ".");
        }
        if (finish.attempts() != null && finish.attempts() > 1) {
            sentences.add("This was attempt " + finish.attempts() + ".");
        }
        Instant first = finish.firstPromise();
        if (finish.outcome().isMade() && first != null && !first.equals(finish.promise())) {
            boolean missed = Objects.requireNonNullElse(finish.arrivedAt(), finish.closedAt())
                    .isAfter(first);
            sentences.add(missed ? "The first promise was not kept." : "The first promise was kept.");
        }
        if (finish.pickupWaitMinutes() != null && finish.pickupWaitMinutes() > 0) {
            sentences.add("The courier was at the pickup in time, and waited there "
                    + Phrases.length(finish.pickupWaitMinutes()) + " longer than usual.");
        }
        if (finish.outcome() == Outcome.Kind.LATE) {
            sentences.add(warningOf(finish.warningMinutes(), last));
        }
        return String.join(" ", sentences);
    }

    private static String warningOf(@Nullable Double minutes, Event last) {
        if (minutes == null) {
            return last.level() == RiskLevel.OK
                    ? "There was no warning."
                    : "The timeline does not show when it was flagged.";
        }
        return minutes > 0
                ? "The warning came " + Phrases.length(minutes) + " before the promise."
                : "There was no warning before the promise.";
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("%s: a %s for %s in %s"
                .formatted(deliveryId, stopType.equals(StopType.PICKUP.label()) ? "pickup" : "delivery", client, zone));
        String first = firstPromisedEta == null || firstPromisedEta.isEqual(promisedEta)
                ? ""
                : ", and at first for " + dated(firstPromisedEta);
        lines.add("Promised for %s%s. Times are in %s.".formatted(dated(promisedEta), first, timeZone));
        LocalDate day = null;
        for (Step step : steps) {
            if (!step.time().toLocalDate().equals(day)) {
                day = step.time().toLocalDate();
                lines.addAll(List.of("", DAY.format(day)));
            }
            lines.add("  " + MINUTE.format(step.time()) + "  " + step.text());
        }
        lines.addAll(List.of("", verdict));
        return lines;
    }

    private static String dated(OffsetDateTime time) {
        return MINUTE.format(time) + " on " + DAY.format(time);
    }
}
