package couriereta.reports;

import couriereta.settings.UsageException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Whose deliveries a report counts, and by what measure.
 *
 * @param client null for all
 * @param noticeMinutes a flag was in time if it went up more than this before the promise
 * @param graceMinutes a stop that is late by no more than this counts as on time
 * @param targetPercent the share on time that is to be reached, if any
 */
record ReportTerms(
        @Nullable String client,
        int noticeMinutes,
        int graceMinutes,
        @Nullable BigDecimal targetPercent) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    ReportTerms {
        if (noticeMinutes < 0) {
            throw new UsageException("--notice must be 0 minutes or more");
        }
        if (graceMinutes < 0) {
            throw new UsageException("--grace must be 0 minutes or more");
        }
        // Taken at its word, a share such as 0.95 would be met by nearly any fleet.
        if (targetPercent != null
                && (targetPercent.compareTo(BigDecimal.ONE) < 0 || targetPercent.compareTo(HUNDRED) > 0)) {
            throw new UsageException("--target must be a percentage from 1 to 100, such as 95");
        }
    }

    /** By the counts, not by a rounded share. Null without a target, or with nothing to judge. */
    @Nullable
    Boolean isTargetMet(long onTime, long count) {
        if (targetPercent == null || count == 0) {
            return null;
        }
        return HUNDRED.multiply(BigDecimal.valueOf(onTime)).compareTo(targetPercent.multiply(BigDecimal.valueOf(count)))
                >= 0;
    }
}
