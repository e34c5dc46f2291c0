package couriereta.warnings;

import java.time.Instant;

/**
 * A time for which one courier had a stop at risk.
 *
 * @param until {@link Instant#MAX} if it has not ended
 */
record RiskSpell(String deliveryId, Instant promise, Instant since, Instant until) {}
