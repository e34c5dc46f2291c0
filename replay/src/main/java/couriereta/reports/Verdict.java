package couriereta.reports;

import couriereta.notify.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a delivery last finished.
 *
 * @param at the time that decided the outcome of one that was made
 * @param attemptSince what happened before then was an earlier attempt
 * @param courierId who had it last, by assignment or because their phone named it
 */
public record Verdict(
        Outcome.Kind kind,
        Instant at,
        Instant attemptSince,
        @Nullable String courierId) {}
