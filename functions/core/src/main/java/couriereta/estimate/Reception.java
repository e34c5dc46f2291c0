package couriereta.estimate;

import org.jspecify.annotations.Nullable;

/**
 * How well a courier's phone is being heard.
 *
 * @param faulty whether its circuit breaker is open
 */
public record Reception(boolean faulty, @Nullable Problem problem) {
    public static final Reception GOOD = new Reception(false, null);
}
