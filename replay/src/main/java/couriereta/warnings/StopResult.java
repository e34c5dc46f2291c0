package couriereta.warnings;

import couriereta.notify.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How a stop ended.
 *
 * @param day of its closing, in its own zone
 * @param attemptSince what was said before then was about an earlier attempt
 * @param knownBy what was said afterwards was about another delivery with this id
 */
public record StopResult(
        String deliveryId,
        @Nullable String courierId,
        LocalDate day,
        Outcome.Kind outcome,
        Instant promise,
        Instant attemptSince,
        Instant knownBy) {}
