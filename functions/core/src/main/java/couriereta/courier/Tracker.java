package couriereta.courier;

import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.geo.Waypoint;
import couriereta.route.RouteProgress;
import couriereta.text.Numbers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each of one courier's readings its verdict, and takes their {@link Trail} along the good ones. */
public final class Tracker {

    /** A reading as it was judged. A good fix has no verdict yet: that waits for the trail to say whose it is. */
    private record Judged(Reading reading, @Nullable Verdict verdict, boolean firstDelivery) {}

    private final CourierState stored;
    private final CourierRules rules;
    private final Trail trail;
    private final RedeliveryLogDraft log;
    private final List<Verdict> verdicts;
    private Instant lastReceivedAt;
    private DedupeWindow window;
    private Breaker breaker;
    private UnconfirmedJumps jumps;
    private int breakersOpened;

    /** What the jump rule measures from; null for a courier who starts afresh. */
    private @Nullable Waypoint newestGood;

    /** The readings are in order of arrival. */
    public Tracker(CourierState stored, List<? extends Reading> readings, Trail trail, CourierRules rules) {
        this.stored = stored;
        this.rules = rules;
        this.trail = trail;
        log = new RedeliveryLogDraft(stored.log(), readings);
        lastReceivedAt = stored.lastReceivedAt();
        window = new DedupeWindow(stored.recentFixes());
        breaker = stored.breaker();
        jumps = stored.jumps();
        Sighting newest = stored.newest();
        newestGood = newest == null || stored.recentFixes().isEmpty() ? null : newest.waypoint();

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
        return breakersOpened;
    }

    public boolean isFaulty() {
        return breaker.open();
    }

    /** The state's next version. */
    public CourierState toState(RouteProgress route, Map<Long, RowDigest> written) {
        return new CourierState(
                stored.courierId(),
                stored.version() + 1,
                lastReceivedAt,
                trail.trimmed(route),
                breaker,
                jumps,
                window.trimmed(rules.dedupeWindow()),
                log.toLog(),
                route,
                written);
    }

    private Judged judge(Reading raw) {
        boolean first = log.advanceTo(raw.receipt());
        RedeliveryLog.Mark mark = first ? null : log.markAt(raw.receipt().position());
        Reading asFirstReceived = mark == null ? raw : raw.with(mark.restore(raw.receipt()));
        Reading reading = asFirstReceived instanceof Fix fix ? rules.filter().check(fix) : asFirstReceived;
        if (first) {
            noteReceipt(reading.receipt().receivedAt());
        }
        if (reading instanceof Fix fix) {
            return new Judged(fix, first ? judgeAnew(fix) : recall(fix, mark != null), first);
        }
        if (first) {
            countRejection();
        }
        return new Judged(reading, new Verdict.Rejected((Rejection) reading), first);
    }

    private Verdict conclude(Judged judged) {
        Receipt receipt = judged.reading().receipt();
        Verdict verdict = judged.verdict();
        if (verdict == null) {
            Fix fix = (Fix) judged.reading();
            RedeliveryLog.Mark mark = judged.firstDelivery() ? null : log.markAt(receipt.position());
            String deliveryId = fix.deliveryId();
            if (deliveryId == null) {
                deliveryId = mark == null ? trail.stopOf(fix) : mark.stopId();
            }
            verdict = deliveryId == null ? new Verdict.Idle(fix) : new Verdict.Accepted(fix, deliveryId);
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
            window = new DedupeWindow(List.of());
            breaker = Breaker.CLOSED;
            jumps = UnconfirmedJumps.NONE;
            newestGood = null;
        }
        lastReceivedAt = receivedAt;
    }

    /** Null for a good fix. */
    private @Nullable Verdict judgeAnew(Fix fix) {
        Remembered remembered = Remembered.of(fix);
        boolean copy = window.winnerOf(remembered) != null;
        Rejection rejection = screen(fix, copy);
        if (rejection != null) {
            log.refuse(remembered.position(), rejection.reason());
            return new Verdict.Rejected(rejection);
        }
        if (copy) {
            return new Verdict.Duplicate(fix);
        }
        window.add(remembered);
        if (newestGood == null || fix.eventTime().isAfter(newestGood.eventTime())) {
            newestGood = fix.waypoint();
        }
        trail.add(fix);
        return null;
    }

    /** A redelivered fix keeps its verdict. Where the log no longer vouches for it, what is still known must do. */
    private @Nullable Verdict recall(Fix fix, boolean vouchedFor) {
        RecordPosition position = fix.receipt().position();
        Reason reason = log.refusalOf(position);
        if (reason != null) {
            return new Verdict.Rejected(fix.reject(
                    reason,
                    "driver_id " + fix.courierId() + " at " + fix.describePosition()
                            + " was rejected when first delivered"));
        }
        RecordPosition winner = window.winnerOf(Remembered.of(fix));
        if (vouchedFor ? log.wasDuplicate(position) : winner != null && !winner.equals(position)) {
            return new Verdict.Duplicate(fix);
        }
        // One that is ahead of the newest good fix cannot have been accepted.
        if (!vouchedFor
                && winner == null
                && (newestGood == null || fix.eventTime().isAfter(newestGood.eventTime()))) {
            return judgeAnew(fix);
        }
        trail.addAgain(fix);
        return null;
    }

    /** The jump rule, then the breaker. A copy of a fix that already won is no evidence that the device is well. */
    private @Nullable Rejection screen(Fix fix, boolean copy) {
        Waypoint here = fix.waypoint();
        Waypoint restart = null;
        if (newestGood != null && rules.jump().separates(newestGood, here)) {
            restart = jumps.confirmedBy(here, rules.jump()) ? jumps.last() : null;
            jumps = jumps.with(here, rules.jump());
            if (restart == null) {
                Rejection jump = fix.reject(Reason.JUMP, describeJump(fix, newestGood));
                countRejection();
                return jump;
            }
        }
        if (!copy) {
            breaker = breaker.afterGoodFix(fix.eventTime(), rules);
        }
        if (breaker.open()) {
            return fix.reject(
                    Reason.FAULTY_DEVICE,
                    "driver_id " + fix.courierId() + " had " + rules.breakerOpensAfter() + " fixes rejected in a row; "
                            + rules.breakerClosesAfter() + " good ones in a row close its breaker");
        }
        if (restart != null) {
            newestGood = restart;
            trail.relocate(fix.courierId(), restart);
        }
        if (!copy) {
            jumps = UnconfirmedJumps.NONE;
        }
        return null;
    }

    private static String describeJump(Fix fix, Waypoint newest) {
        return fix.describePosition() + " is " + Numbers.fixed(newest.position().kmTo(fix.position()), 2)
                + " km from the newest good fix, at " + Math.round(newest.kmhTo(fix.waypoint())) + " km/h";
    }

    private void countRejection() {
        boolean wasOpen = breaker.open();
        breaker = breaker.afterRejection(rules);
        if (breaker.open() && !wasOpen) {
            breakersOpened++;
        }
    }
}
