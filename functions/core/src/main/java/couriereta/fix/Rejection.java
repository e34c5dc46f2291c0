package couriereta.fix;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A fix, or a whole value, bound for quarantine. The detail may hold coordinates, so it is never logged. */
public record Rejection(Receipt receipt, @Nullable String courierId, Reason reason, String detail) implements Reading {

    /** In the detail of a jump, but not of a second phone, which has the same reason. Stored lines hold it, so it cannot change. */
    public static final String JUMP_MARK = " km from the newest good fix";

    private static final String WITHHELD = "the courier was off duty, so the fix is not kept";

    public static Rejection internalError(Receipt receipt, @Nullable String courierId, RuntimeException cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        return new Rejection(
                receipt, courierId, Reason.INTERNAL_ERROR, cause + (trace.length == 0 ? "" : " at " + trace[0]));
    }

    /** Without anything that tells where the courier was. */
    public Rejection withheld() {
        return new Rejection(
                new Receipt(
                        receipt.topic(),
                        receipt.position(),
                        receipt.recordTime(),
                        receipt.receivedAt(),
                        ByteBuffer.allocate(0)),
                courierId,
                reason,
                WITHHELD);
    }

    public boolean isWithheld() {
        return detail.equals(WITHHELD);
    }

    @Override
    public Rejection with(Receipt other) {
        return new Rejection(other, courierId, reason, detail);
    }
}
