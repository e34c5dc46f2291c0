package couriereta.check;

import static java.util.Objects.requireNonNull;

import couriereta.fix.Reason;
import couriereta.settings.Settings;
import couriereta.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * When the fixes were taken and received.
 *
 * @param intervalSeconds between a courier's fixes, at the median
 * @param clockOffsetSeconds how far the median courier's clock is ahead; null without receipt times
 */
record FixTiming(@Nullable Double intervalSeconds, @Nullable Double clockOffsetSeconds) {
    /** Every time zone in wide use is a multiple of this from UTC. */
    private static final double ZONE_STEP_SECONDS = 1800;

    private static final double WIDEST_ZONE_SECONDS = 14 * 3600;
    private static final double ZONE_SLACK_SECONDS = 180;

    static FixTiming of(Sample sample) {
        // A delay only adds, so the least ones are the clock's. The very least may be a glitch.
        DoubleStream offsets = sample.byCourier().values().stream()
                .mapToDouble(fixes -> requireNonNull(Sample.quantile(
                        fixes.stream().mapToDouble(fix -> -fix.delay().toMillis() / 1000.0), 0.9)));
        return new FixTiming(
                Sample.quantile(sample.hops().mapToDouble(Sample.Hop::seconds), 0.5),
                sample.hasReceiptTimes() ? Sample.quantile(offsets, 0.5) : null);
    }

    List<Finding> findings(Sample sample, SampleRun rehearsal, Settings settings) {
        List<Finding> findings = new ArrayList<>();
        if (clockOffsetSeconds != null
                && Math.abs(clockOffsetSeconds)
                        > settings.couriers().phones().clockOff().toSeconds()) {
            findings.add(clocks(clockOffsetSeconds, settings));
        }
        if (!sample.hasReceiptTimes()
                && rehearsal.share(rehearsal.fixes.late()) + rehearsal.shareRejectedAs(Reason.TOO_OLD) > 0.5) {
            findings.add(Finding.of(
                    "unsorted",
                    false,
                    "Most fixes count as late or too old. Bare fixes must be in order of arrival: sort them by time."));
        }
        long staleSeconds = settings.eta().staleAfter().toSeconds();
        if (intervalSeconds != null && intervalSeconds > staleSeconds) {
            findings.add(Finding.of(
                    "interval",
                    false,
                    "Fixes come every %.0f s, and a position is stale after %d s. Have the phones report more often, or raise ETA_STALE_AFTER_SECONDS and ETA_LOST_AFTER_SECONDS.",
                    intervalSeconds,
                    staleSeconds));
        }
        return findings;
    }

    private static Finding clocks(double aheadSeconds, Settings settings) {
        double steps = Math.rint(Math.abs(aheadSeconds) / ZONE_STEP_SECONDS);
        double zoneSeconds = steps * ZONE_STEP_SECONDS;
        String side = aheadSeconds > 0 ? "ahead of" : "behind";
        if (steps > 0
                && zoneSeconds <= WIDEST_ZONE_SECONDS
                && Math.abs(Math.abs(aheadSeconds) - zoneSeconds) <= ZONE_SLACK_SECONDS) {
            return Finding.of(
                    "time_zone",
                    true,
                    "Most couriers' times are %s h %s their receipt: local times in another time zone. If they have no offset, set ETA_TIME_ZONE, which is %s; if they have, the app writes a wrong one.",
                    Numbers.brief(zoneSeconds / 3600),
                    side,
                    settings.timeZone());
        }
        return Finding.of(
                "clock",
                false,
                "Most couriers' times are %.0f s %s their receipt. Check the broker's clock, and whether something on the way holds fixes up.",
                Math.abs(aheadSeconds),
                side);
    }
}
