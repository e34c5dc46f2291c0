package couriereta.courier;

import couriereta.fix.Fix;
import couriereta.fix.Rejection;

/** How a fix ends. Each has exactly one. */
public sealed interface Verdict {
    record Accepted(Fix fix) implements Verdict {}

    record Duplicate(Fix fix) implements Verdict {}

    /** Valid, but it names no delivery. */
    record Idle(Fix fix) implements Verdict {}

    record Rejected(Rejection rejection) implements Verdict {}
}
