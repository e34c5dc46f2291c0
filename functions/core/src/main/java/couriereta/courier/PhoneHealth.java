package couriereta.courier;

import couriereta.estimate.Problem;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.geo.Waypoint;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a courier's fixes say about the phone that sends them.
 *
 * @param poorInRow fixes rejected for their accuracy since the last that passed the filter
 * @param lastNamed by a fix that the filter rejected, if the latest was one. Nothing else ties a phone without a good
 *     fix to an unassigned delivery.
 * @param tooFast the latest fix, if it was rejected for its speed. The next one may bear that speed out.
 */
public record PhoneHealth(
        ClockError clock,
        @Nullable TwoPhones twoPhones,
        int poorInRow,
        @Nullable String lastNamed,
        @Nullable Waypoint tooFast) {
    public static final PhoneHealth WELL = new PhoneHealth(ClockError.NONE, null, 0, null, null);

    /** The one that does most harm, if there are several. Nothing is known of a phone that has long been silent. */
    @Nullable
    Problem problem(Instant lastReceivedAt, Instant now, CourierRules rules) {
        if (lastReceivedAt.plus(rules.afreshAfter()).isBefore(now)) {
            return null;
        }
        if (twoPhones != null && twoPhones.confirmed()) {
            return Problem.TWO_DEVICES;
        }
        if (clock.isWrong()) {
            return Problem.CLOCK;
        }
        return poorInRow >= rules.phones().poorFixes() ? Problem.POOR_GPS : null;
    }

    /** After a fix, which the filter has rejected for this reason, or else passed. */
    PhoneHealth after(
            Fix fix,
            boolean straggler,
            Instant lastReceivedAt,
            @Nullable Reason reason,
            Duration sharedDelay,
            PhoneRules rules) {
        int poor = reason == Reason.POOR_ACCURACY ? Math.min(rules.poorFixes(), poorInRow + 1) : poorInRow;
        return new PhoneHealth(
                clock.after(fix, straggler, lastReceivedAt, sharedDelay, rules),
                twoPhones,
                reason == null ? 0 : poor,
                reason == null ? null : fix.deliveryId(),
                reason == Reason.IMPOSSIBLE_SPEED ? fix.waypoint() : null);
    }

    /** A clock is as wrong after a silence as before it. */
    PhoneHealth afterSilence() {
        return new PhoneHealth(new ClockError(clock.offset(), null), null, 0, null, null);
    }

    PhoneHealth with(@Nullable TwoPhones pair) {
        return new PhoneHealth(clock, pair, poorInRow, lastNamed, tooFast);
    }
}
