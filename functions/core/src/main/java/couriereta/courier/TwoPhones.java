package couriereta.courier;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Two places that one courier's fixes go back and forth between, faster than the courier could.
 *
 * @param followed the phone that the rows follow, once the pair is confirmed
 * @param heardFollowed whether the latest fix came from that one
 * @param switches how often the fixes have gone from one to the other
 * @param movedAt when the followed phone was last seen under way; null if it has not been
 */
public record TwoPhones(
        Source followed,
        Source other,
        boolean heardFollowed,
        int switches,
        boolean confirmed,
        @Nullable Instant movedAt) {

    /** Four fixes from each. Somewhere in a fleet, three wild fixes fall in one neighbourhood several times a day. */
    private static final int SWITCHES_NEEDED = 7;

    /** A phone that has been under way keeps the rows through a red light or a quick stop. */
    private static final Duration SHORT_HALT = Duration.ofMinutes(2);

    /** Between two fixes, a courier may have gone this much faster than the second one says. */
    private static final double SPEED_SLACK_KMH = 40;

    private static final double SPEED_SLACK_FACTOR = 1.5;

    /**
     * One of the two phones.
     *
     * @param mark where it was at {@link TwoPhones#movedAt}, or else when it was first heard
     */
    public record Source(Waypoint last, Position mark) {
        static Source at(Waypoint last) {
            return new Source(last, last.position());
        }

        double metresTo(Fix fix) {
            return last.position().metresTo(fix.position());
        }

        boolean isOffItsMark(PhoneRules rules) {
            return !mark.isWithin(rules.secondPhoneM(), last.position());
        }
    }

    /** The pair that this fix may be the start of; null if it follows on from the one before. */
    static @Nullable TwoPhones suspect(Waypoint before, Fix fix, CourierRules rules) {
        return isAbrupt(before, fix, rules)
                ? new TwoPhones(Source.at(before), Source.at(fix.waypoint()), false, 1, false, null)
                : null;
    }

    /** Whether one of the two has been silent for too long. A tunnel must not hand the rows to a phone at the depot. */
    boolean hasEndedAt(Instant time, CourierRules rules) {
        Duration memory = rules.phones().secondPhoneMemory();
        return other.last().eventTime().plus(memory).isBefore(time)
                || followed.last()
                        .eventTime()
                        .plus(confirmed ? rules.afreshAfter() : memory)
                        .isBefore(time);
    }

    /** Whether the fix can be from either phone. */
    boolean explains(Fix fix, CourierRules rules) {
        return !rules.jump().separates(followed.last(), fix.waypoint())
                || !rules.jump().separates(other.last(), fix.waypoint());
    }

    boolean isNearerToFollowed(Fix fix) {
        return followed.metresTo(fix) <= other.metresTo(fix);
    }

    Source nearerTo(Fix fix) {
        return isNearerToFollowed(fix) ? followed : other;
    }

    /** Null once there is no sign of two phones any more. */
    @Nullable
    TwoPhones after(Fix fix, CourierRules rules) {
        if (confirmed) {
            return explains(fix, rules) ? hearing(fix, isNearerToFollowed(fix), rules) : this;
        }
        Source latest = heardFollowed ? followed : other;
        if (!isAbrupt(latest.last(), fix, rules)) {
            return hearing(fix, heardFollowed, rules);
        }
        boolean goesBack = 2 * (heardFollowed ? other : followed).metresTo(fix) < latest.metresTo(fix);
        return goesBack ? hearing(fix, !heardFollowed, rules) : suspect(latest.last(), fix, rules);
    }

    private @Nullable TwoPhones hearing(Fix fix, boolean fromFollowed, CourierRules rules) {
        Source before = fromFollowed ? followed : other;
        Source silent = fromFollowed ? other : followed;
        Instant time = fix.eventTime();
        if (!time.isAfter(before.last().eventTime())) {
            return this;
        }
        double apartM = silent.metresTo(fix);
        if (apartM <= rules.phones().secondPhoneM()) {
            return null;
        }
        Source heard = new Source(fix.waypoint(), before.mark());
        // Two fixes must agree, or a stray would do.
        boolean underWay = before.isOffItsMark(rules.phones()) && heard.isOffItsMark(rules.phones());
        int count = Math.min(SWITCHES_NEEDED, fromFollowed == heardFollowed ? switches : switches + 1);
        // Fixes that flit between two spots in one street are bad reception, not two phones.
        boolean sure = confirmed
                || (count == SWITCHES_NEEDED
                        && (underWay || movedAt != null || apartM > rules.jump().distanceM()));
        if (underWay
                && (fromFollowed || movedAt == null || movedAt.plus(SHORT_HALT).isBefore(time))) {
            return new TwoPhones(Source.at(heard.last()), Source.at(silent.last()), true, count, sure, time);
        }
        return new TwoPhones(
                fromFollowed ? heard : silent, fromFollowed ? silent : heard, fromFollowed, count, sure, movedAt);
    }

    private static boolean isAbrupt(Waypoint from, Fix fix, CourierRules rules) {
        if (from.position().isWithin(rules.phones().secondPhoneM(), fix.position())) {
            return false;
        }
        double limitKmh = rules.filter().maxSpeedKmh();
        Double reportedKmh = fix.speedKmh();
        if (reportedKmh != null && fix.eventTime().isAfter(from.eventTime())) {
            limitKmh = Math.min(limitKmh, SPEED_SLACK_KMH + SPEED_SLACK_FACTOR * reportedKmh);
        }
        return from.kmhTo(fix.waypoint()) > limitKmh;
    }
}
