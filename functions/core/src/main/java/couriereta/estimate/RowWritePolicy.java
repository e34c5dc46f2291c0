package couriereta.estimate;

import static java.util.Objects.requireNonNull;

import couriereta.text.Timestamps;
import java.time.Duration;

/**
 * Decides whether a row differs enough from the written one to be worth a write. A change that matters always is. Mere
 * movement is for the current stop; later stops are most of the fleet, and every move of their courier shifts them all a little.
 *
 * @param noiseShare of the time until a later stop's arrival, by which that may move unwritten
 * @param hold how long a row that has merely moved may stay unwritten
 * @param rowTtl how long a row outlives its last write
 */
public record RowWritePolicy(double noiseShare, Duration hold, Duration rowTtl) {
    private static final long LEAST_NOISE_SECONDS = 60;

    /** A far stop's time left counts as between these. One slow door must not rewrite it, and it must not be half an hour out of date. */
    private static final long LEAST_FAR_SECONDS = 3000;

    private static final long MOST_FAR_SECONDS = 9000;

    /** {@code fresh} is the digest of {@code row}. */
    public boolean isDue(RowDigest written, RowDigest fresh, EtaRow row) {
        Duration age = Timestamps.apart(written.calculatedAt(), fresh.calculatedAt());
        return written.level() != fresh.level()
                || written.facts() != fresh.facts()
                || !written.announced().equals(fresh.announced())
                || (2 * age.toSeconds() > rowTtl.toSeconds() && !row.stop().planned())
                || (age.compareTo(hold) >= 0 && hasMoved(written, fresh, row));
    }

    private boolean hasMoved(RowDigest written, RowDigest fresh, EtaRow row) {
        if (written.arrival() == null || fresh.arrival() == null || row.stop().arrivedAt() != null) {
            return written.motion() != fresh.motion();
        }
        long shiftSeconds =
                Math.abs(fresh.arrival().getEpochSecond() - written.arrival().getEpochSecond());
        long horizonSeconds =
                fresh.arrival().getEpochSecond() - row.calculatedAt().getEpochSecond();
        // A far row is not told of a standstill, but must not go on showing one.
        boolean far = requireNonNull(row.forecast()).isFar();
        return (far ? written.motion() != 0 && fresh.motion() == 0 : written.motion() != fresh.motion())
                || shiftSeconds
                        >= (row.stop().isCurrent()
                                ? 1
                                : Math.max(
                                        LEAST_NOISE_SECONDS,
                                        noiseShare
                                                * (far
                                                        ? Math.max(
                                                                LEAST_FAR_SECONDS,
                                                                Math.min(MOST_FAR_SECONDS, horizonSeconds))
                                                        : horizonSeconds)));
    }
}
