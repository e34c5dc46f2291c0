package couriereta.courier;

import couriereta.estimate.Habits;
import couriereta.estimate.Reception;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Ignored;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.incident.IncidentProgress;
import couriereta.route.RouteProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each of one courier's readings its verdict, and takes their {@link Trail} along the good ones. */
public final class Tracker {

    /** A reading as it was judged. A good fix has no verdict yet: that waits for the trail to say whose it is. */
    private record Judged(Reading reading, @Nullable Verdict verdict, boolean firstDelivery) {}

    private final CourierState stored;
    private final CourierRules rules;
    private final Trail trail;
    private final PlausibilityCheck plausibility;
    private final RedeliveryLogDraft log;
    private final List<Verdict> verdicts;
    private Instant lastReceivedAt;
    private DedupeWindow window;

    /** The readings are in order of arrival. {@code sharedDelay} is that of many couriers, or zero. */
    public Tracker(
            CourierState stored,
            List<? extends Reading> readings,
            Duration sharedDelay,
            Trail trail,
            CourierRules rules) {
        this.stored = stored;
        this.rules = rules;
        this.trail = trail;
        log = new RedeliveryLogDraft(stored.log(), readings);
        lastReceivedAt = stored.lastReceivedAt();
        window = new DedupeWindow(stored.recentFixes());
        plausibility = new PlausibilityCheck(stored, sharedDelay, trail, rules);

        List<Judged> judged = new ArrayList<>(readings.size());
        readings.forEach(reading -> judged.add(judge(reading)));
        trail.settle();
        verdicts = new ArrayList<>(judged.size());
        judged.forEach(each -> verdicts.add(conclude(each)));
    }

    /** One for each reading, in order. */
    public List<Verdict> verdicts() {
        return verdicts;
    }

    public int breakersOpened() {
        return plausibility.breakersOpened();
    }

    public Reception reception(Instant now) {
        return new Reception(plausibility.breaker().open(), plausibility.phone().problem(lastReceivedAt, now, rules));
    }

    /** How far behind the phone's fixes come in, if that is so for many couriers. */
    public Duration lag() {
        return plausibility.phone().clock().lag();
    }

    /** The deliveries that the phone names now. */
    public Set<String> named() {
        Sighting newest = trail.newest();
        Set<String> named = new HashSet<>(2);
        Optional.ofNullable(newest).map(Sighting::deliveryId).ifPresent(named::add);
        Optional.ofNullable(plausibility.phone().lastNamed()).ifPresent(named::add);
        return named;
    }

    /** The state's next version. */
    public CourierState toState(
            List<Sighting> sightings,
            RouteProgress route,
            Habits habits,
            Map<Long, RowDigest> written,
            @Nullable IncidentProgress incident) {
        return new CourierState(
                stored.courierId(),
                stored.version() + 1,
                lastReceivedAt,
                sightings,
                plausibility.phone(),
                plausibility.breaker(),
                plausibility.jumps(),
                window.trimmed(rules.dedupeWindow()),
                log.toLog(),
                route,
                habits,
                written,
                incident);
    }

    private Judged judge(Reading reading) {
        boolean first = log.advanceTo(reading.receipt());
        if (!(reading instanceof Ignored ignored)) {
            return judge(reading, first);
        }
        Fix lastKnown = ignored.lastKnown();
        return lastKnown != null && counts(lastKnown, first)
                ? judge(lastKnown, first)
                : new Judged(ignored, new Verdict.Ignored(), false);
    }

    /** A last known position is never rejected, since a tracker without a signal is not faulty. */
    private boolean counts(Fix lastKnown, boolean first) {
        if (!first) {
            return lastKnown.receipt().position().equals(window.winnerOf(RememberedFix.of(lastKnown)));
        }
        Fix corrected = plausibility.corrected(lastKnown);
        return trail.hearLastKnown(
                corrected, rules.filter().check(lastKnown) instanceof Fix && plausibility.wouldAdmit(corrected));
    }

    private Judged judge(Reading raw, boolean first) {
        RedeliveryLog.Mark mark = first ? null : log.markAt(raw.receipt().position());
        Reading asFirstReceived = mark == null ? raw : raw.with(mark.restore(raw.receipt()));
        Reading reading = asFirstReceived instanceof Fix fix ? filter(fix, first, mark != null) : asFirstReceived;
        if (first) {
            Instant before = lastReceivedAt;
            noteReceipt(reading.receipt().receivedAt());
            plausibility.observe(asFirstReceived, reading, before);
        }
        if (reading instanceof Fix fix) {
            return new Judged(fix, first ? judgeAnew(fix) : recall(fix, mark != null), first);
        }

        return new Judged(asFirstReceived, rejected((Rejection) reading), first);
    }

    /** Whether a speed over the limit is borne out depends on the fixes before, so a redelivery must be told what was decided. */
    private Reading filter(Fix fix, boolean first, boolean vouchedFor) {
        if (!plausibility.isSpeedInQuestion(fix)) {
            return rules.filter().check(fix);
        }
        RecordPosition position = fix.receipt().position();
        boolean borneOut = (first || log.refusalOf(position) != Reason.IMPOSSIBLE_SPEED)
                && (vouchedFor || window.winnerOf(RememberedFix.of(fix)) != null || plausibility.bearsOutSpeed(fix));
        if (first && !borneOut) {
            log.refuse(position, Reason.IMPOSSIBLE_SPEED);
        }
        return rules.filter().check(fix, borneOut);
    }

    private static Verdict rejected(Rejection rejection) {
        return new Verdict.Rejected(rejection, false);
    }

    private Verdict conclude(Judged judged) {
        Receipt receipt = judged.reading().receipt();
        Verdict verdict = judged.verdict();
        if (verdict == null) {
            Fix sent = (Fix) judged.reading();
            Fix fix = trail.namesNothing(plausibility.corrected(sent)) ? sent.naming(null) : sent;
            RedeliveryLog.Mark mark = judged.firstDelivery() ? null : log.markAt(receipt.position());
            String deliveryId = fix.deliveryId();
            if (deliveryId == null) {
                deliveryId = mark == null ? trail.stopOf(plausibility.corrected(fix)) : mark.stopId();
            }
            verdict = deliveryId == null ? new Verdict.Idle(fix) : new Verdict.Accepted(fix, deliveryId);
        } else if (verdict instanceof Verdict.Rejected rejected
                && rejected.rejection().reason() != Reason.INTERNAL_ERROR) {
            verdict = new Verdict.Rejected(rejected.rejection(), trail.isOffDutyAt(judged.reading()));
        }
        if (judged.firstDelivery()) {
            log.note(receipt, verdict);
        }
        return verdict;
    }

    /** A silence is measured between receipts, so a backlog that had to wait is none. */
    private void noteReceipt(Instant receivedAt) {
        if (!receivedAt.isAfter(lastReceivedAt)) {
            return;
        }
        if (receivedAt.isAfter(lastReceivedAt.plus(rules.afreshAfter()))) {
            window = new DedupeWindow(RecentFixes.NONE);
            plausibility.startAfresh();
        }
        lastReceivedAt = receivedAt;
    }

    /** Null for a good fix. */
    private @Nullable Verdict judgeAnew(Fix fix) {
        RememberedFix remembered = RememberedFix.of(fix);
        boolean copy = window.winnerOf(remembered) != null;
        Rejection rejection = plausibility.admit(plausibility.corrected(fix), copy);
        if (rejection != null) {
            log.refuse(remembered.position(), rejection.reason());
            return rejected(rejection);
        }
        if (copy) {
            return new Verdict.Duplicate(fix);
        }
        window.add(remembered);

        return null;
    }

    /** A redelivered fix keeps its verdict. Where the log no longer vouches for it, what is still known must do. */
    private @Nullable Verdict recall(Fix fix, boolean vouchedFor) {
        RecordPosition position = fix.receipt().position();
        Reason reason = log.refusalOf(position);
        if (reason != null) {
            return rejected(fix.reject(
                    reason,
                    "driver_id " + fix.courierId() + " at " + fix.describePosition()
                            + " was rejected when first delivered"));
        }
        RecordPosition winner = window.winnerOf(RememberedFix.of(fix));
        if (vouchedFor ? log.wasDuplicate(position) : winner != null && !winner.equals(position)) {
            return new Verdict.Duplicate(fix);
        }
        // One that is ahead of the newest good fix cannot have been accepted.
        if (!vouchedFor && winner == null && plausibility.isAheadOfNewestGood(plausibility.corrected(fix))) {
            return judgeAnew(fix);
        }
        trail.addAgain(plausibility.corrected(fix));
        return null;
    }
}
