package couriereta.estimate;

import java.time.Duration;
import java.time.Instant;

/**
 * Decides whether a row differs enough from the written one to be worth a write. The current stop's row follows every
 * fix. Later stops are most of the fleet, and every move of their courier shifts them all a little.
 *
 * @param noiseShare of the time until a later stop's arrival, by which that may move unwritten
 * @param rowTtl how long a row outlives its last write
 */
public record RowWritePolicy(double noiseShare, Duration rowTtl) {
    private static final long LEAST_NOISE_SECONDS = 60;

    /** {@code fresh} is the digest of {@code row}. */
    public boolean isDue(RowDigest written, RowDigest fresh, EtaRow row) {
        if (written.level() != fresh.level()
                || written.facts() != fresh.facts()
                || !written.announced().equals(fresh.announced())) {
            return true;
        }
        if (written.arrival() == null || fresh.arrival() == null || row.stop().arrivedAt() != null) {
            return false;
        }
        long shiftSeconds =
                Math.abs(fresh.arrival().getEpochSecond() - written.arrival().getEpochSecond());
        long horizonSeconds =
                fresh.arrival().getEpochSecond() - row.calculatedAt().getEpochSecond();
        return shiftSeconds
                >= (row.stop().isCurrent() ? 1 : Math.max(LEAST_NOISE_SECONDS, noiseShare * horizonSeconds));
    }

    public boolean needsRenewal(EtaRow stored, Instant now) {
        return stored.calculatedAt().plus(rowTtl.dividedBy(2)).isBefore(now);
    }
}
