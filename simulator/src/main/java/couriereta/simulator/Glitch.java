package couriereta.simulator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The ways a phone spoils a fix. Each spoils one thing, by a wide margin, so that its fate is beyond doubt. */
enum Glitch {
    WEAK_SIGNAL(ExpectedVerdict.POOR_ACCURACY, 30),
    NULL_ISLAND(ExpectedVerdict.OUTSIDE_AREA, 14),
    SWAPPED_AXES(ExpectedVerdict.OUTSIDE_AREA, 4),
    SPEED_SPIKE(ExpectedVerdict.IMPOSSIBLE_SPEED, 14),
    BATTERY_OVERFLOW(ExpectedVerdict.INVALID_BATTERY, 5),
    LOCAL_TIME_AS_UTC(ExpectedVerdict.FUTURE_TIMESTAMP, 8),
    WEEK_ROLLOVER(ExpectedVerdict.TOO_OLD, 4),
    NO_LATITUDE(ExpectedVerdict.MISSING_FIELD, 7),
    WORD_FOR_LATITUDE(ExpectedVerdict.INVALID_FIELD, 3),
    BETA_APP(ExpectedVerdict.UNKNOWN_SCHEMA, 2),
    CUT_SHORT(ExpectedVerdict.MALFORMED, 7),
    TOMBSTONE(ExpectedVerdict.EMPTY, 2);

    private static final int TOTAL_WEIGHT =
            Arrays.stream(values()).mapToInt(glitch -> glitch.weight).sum();

    private final ExpectedVerdict fate;
    private final int weight;

    Glitch(ExpectedVerdict fate, int weight) {
        this.fate = fate;
        this.weight = weight;
    }

    static Glitch any(RandomGenerator random) {
        int draw = random.nextInt(TOTAL_WEIGHT);
        for (Glitch glitch : values()) {
            draw -= glitch.weight;
            if (draw < 0) {
                return glitch;
            }
        }
        throw new AssertionError("the draw is below the total weight");
    }

    List<ExpectedVerdict> fates() {
        return List.of(fate);
    }

    /** The record's value in place of {@code fix}, which is changed on the way. */
    @Nullable
    String spoil(ObjectNode fix, App app, Instant time, RandomGenerator random) {
        return switch (this) {
            case WEAK_SIGNAL -> fix.put(app.accuracy, random.nextInt(65, 1_400)).toString();
            case NULL_ISLAND -> fix.put(app.lat, 0.0).put(app.lon, 0.0).toString();
            case SWAPPED_AXES ->
                fix.set(app.lon, fix.replace(app.lat, fix.get(app.lon))).toString();
            case SPEED_SPIKE -> app.putSpeed(fix, random.nextDouble(160, 900)).toString();
            case BATTERY_OVERFLOW -> fix.put("battery_pct", 255).toString();
            case LOCAL_TIME_AS_UTC ->
                app.putTime(fix, time.plus(Duration.ofHours(1))).toString();
            case WEEK_ROLLOVER ->
                app.putTime(fix, time.minus(Duration.ofDays(1024 * 7))).toString();
            case NO_LATITUDE -> fix.without(app.lat).toString();
            case WORD_FOR_LATITUDE -> fix.put(app.lat, "undefined").toString();
            case BETA_APP -> fix.put("_schema", "v3-beta").toString();
            case CUT_SHORT -> fix.toString().substring(0, random.nextInt(10, 60));
            case TOMBSTONE -> null;
        };
    }
}
