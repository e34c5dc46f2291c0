package couriereta.courier;

import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.geo.Waypoint;
import couriereta.text.Numbers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies one courier's part of a batch to their track. {@link #apply} is a pure function. */
public final class Tracker {
    /**
     * The track after a batch, and what the batch came to.
     *
     * @param verdicts one for each reading, in order
     * @param moved the deliveries whose newest fix is in this batch
     */
    public record Result(
            CourierState track, List<Verdict> verdicts, List<CourierState.Progress> moved, int breakersOpened) {}

    private final CourierRules rules;
    private final RedeliveryLogDraft journal;
    private final Map<String, CourierState.Progress> moved = new LinkedHashMap<>();
    private Instant lastReceivedAt;
    private Trail trail;
    private DedupeWindow memory;
    private Breaker breaker;
    private UnconfirmedJumps suspects;
    private int breakersOpened;

    private Tracker(CourierState track, List<? extends Reading> readings, CourierRules rules) {
        this.rules = rules;
        journal = new RedeliveryLogDraft(track.journal(), readings);
        lastReceivedAt = track.lastReceivedAt();
        trail = new Trail(track.progress(), rules);
        memory = new DedupeWindow(track.memory());
        breaker = track.breaker();
        suspects = track.suspects();
    }

    /** The readings have been through the filter, and are in order of arrival. */
    public static Result apply(CourierState track, List<? extends Reading> readings, CourierRules rules) {
        Tracker tracker = new Tracker(track, readings, rules);
        List<Verdict> verdicts = new ArrayList<>(readings.size());
        for (Reading reading : readings) {
            verdicts.add(tracker.judge(reading));
        }
        return new Result(
                tracker.successorOf(track), verdicts, List.copyOf(tracker.moved.values()), tracker.breakersOpened);
    }

    private Verdict judge(Reading reading) {
        noteReceipt(reading.receipt().receivedAt());
        boolean firstDelivery = journal.advanceTo(reading.receipt());
        if (!(reading instanceof Fix fix)) {
            if (firstDelivery) {
                countRejection();
            }
            return new Verdict.Rejected((Rejection) reading);
        }

        RecordPosition source = fix.receipt().source();
        Remembered remembered = Remembered.of(fix);
        RecordPosition winner = memory.winnerOf(remembered);
        if (source.equals(winner)) {
            return accept(fix, trail.revisit(fix));
        }
        Rejection rejection = firstDelivery ? screen(fix, winner != null) : recall(fix, winner != null);
        if (rejection != null) {
            journal.refuse(source, rejection.reason());
            return new Verdict.Rejected(rejection);
        }
        if (winner != null) {
            return new Verdict.Duplicate(fix);
        }
        memory.add(remembered);
        return accept(fix, trail.add(fix));
    }

    /** Expiry goes by receipt, not by whether DynamoDB has got round to deleting the item. */
    private void noteReceipt(Instant receivedAt) {
        if (!receivedAt.isAfter(lastReceivedAt)) {
            return;
        }
        if (receivedAt.isAfter(lastReceivedAt.plus(rules.ttl()))) {
            trail = new Trail(List.of(), rules);
            memory = new DedupeWindow(List.of());
            breaker = Breaker.CLOSED;
            suspects = UnconfirmedJumps.NONE;
        }
        lastReceivedAt = receivedAt;
    }

    /** The jump rule, then the breaker. A copy of a fix that already won is no evidence that the device is well. */
    private @Nullable Rejection screen(Fix fix, boolean copy) {
        Sighting newest = trail.newest();
        Waypoint here = fix.waypoint();
        Waypoint restart = null;
        if (newest != null && rules.jump().separates(newest.waypoint(), here)) {
            restart = suspects.confirmedBy(here, rules.jump()) ? suspects.last() : null;
            suspects = suspects.with(here, rules.jump());
            if (restart == null) {
                countRejection();
                return fix.reject(Reason.JUMP, describeJump(fix, newest));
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
            trail.relocate(fix.courierId(), restart);
        }
        if (!copy) {
            suspects = UnconfirmedJumps.NONE;
        }
        return null;
    }

    private static String describeJump(Fix fix, Sighting newest) {
        return fix.describePosition() + " is " + Numbers.fixed(newest.position().kmTo(fix.position()), 2)
                + " km from the newest good fix, at "
                + Math.round(newest.waypoint().kmhTo(fix.waypoint())) + " km/h";
    }

    /** A redelivered fix keeps its verdict. If that is forgotten, one ahead of the track cannot have been accepted. */
    private @Nullable Rejection recall(Fix fix, boolean copy) {
        Reason reason = journal.refusalOf(fix.receipt().source());
        if (reason != null) {
            return fix.reject(
                    reason,
                    "driver_id " + fix.courierId() + " at " + fix.describePosition()
                            + " was rejected when first delivered");
        }
        Sighting newest = trail.newest();
        return !copy && (newest == null || fix.eventTime().isAfter(newest.eventTime()))
                ? screen(fix, /* copy= */ false)
                : null;
    }

    private void countRejection() {
        boolean wasOpen = breaker.open();
        breaker = breaker.afterRejection(rules);
        if (breaker.open() && !wasOpen) {
            breakersOpened++;
        }
    }

    private Verdict accept(Fix fix, CourierState.@Nullable Progress progress) {
        String deliveryId = fix.deliveryId();
        if (deliveryId == null) {
            return new Verdict.Idle(fix);
        }
        if (progress != null) {
            moved.merge(
                    deliveryId, progress, (old, fresh) -> old.sighting().isNewerThan(fresh.sighting()) ? old : fresh);
        }
        return new Verdict.Accepted(fix);
    }

    private CourierState successorOf(CourierState track) {
        return new CourierState(
                track.courierId(),
                track.version() + 1,
                lastReceivedAt,
                trail.trimmed(),
                breaker,
                suspects,
                memory.trimmed(rules.dedupeWindow()),
                journal.toJournal());
    }
}
