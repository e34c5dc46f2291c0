package couriereta.warnings;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/** What a shift would be like for dispatchers. It is JSON as it stands, and a figure is null where nothing gives it. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record ShiftFigures(long count, long lateStops, Warnings incidents, Warnings escalations) {
    /**
     * Warnings of one kind. Those that are neither right nor wrong are in the count alone.
     *
     * @param medianWarningMinutes of the right ones
     * @param caught the late stops that one of them was about before the promise
     */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Warnings(
            long count,
            @Nullable Double perShift,
            long right,
            long wrong,
            @Nullable Double rightShare,
            @Nullable Double medianWarningMinutes,
            long caught,
            @Nullable Double caughtShare) {}
}
