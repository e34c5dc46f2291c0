package couriereta.fix;

import org.jspecify.annotations.Nullable;

/** What was read from a record: a fix, or the reason why there is no good one. */
public sealed interface Reading permits Fix, Rejection {
    Receipt receipt();

    /** Null only where a rejected value names no readable courier. */
    @Nullable
    String courierId();

    Reading with(Receipt other);
}
