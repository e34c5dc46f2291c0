package couriereta.fix;

import org.jspecify.annotations.Nullable;

/** A fix, or a whole value, bound for quarantine. The detail may hold coordinates, so it is never logged. */
public record Rejection(Receipt receipt, @Nullable String courierId, Reason reason, String detail) implements Reading {
    public static Rejection internalError(Receipt receipt, @Nullable String courierId, RuntimeException cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        return new Rejection(
                receipt, courierId, Reason.INTERNAL_ERROR, cause + (trace.length == 0 ? "" : " at " + trace[0]));
    }

    @Override
    public Rejection with(Receipt other) {
        return new Rejection(other, courierId, reason, detail);
    }
}
