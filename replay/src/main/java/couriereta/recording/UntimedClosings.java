package couriereta.recording;

import couriereta.route.Closing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles the rows of a deliveries file whose status says that they ended, while no column says when. */
final class UntimedClosings {
    private final List<Long> leftOut = new ArrayList<>();
    private final List<Long> keptOpen = new ArrayList<>();

    /**
     * The row as it is played, or null if it is left out. The courier went to a delivered or failed stop, so it belongs on
     * the route. A cancelled one would never be reached, and would delay every stop behind it for good.
     */
    @Nullable
    DeliverySpan settle(long line, DeliverySpan span) {
        Closing closing = span.closing();
        if (closing == null || span.deliveredAt() != null) {
            return span;
        }
        if (closing.kind() == Closing.Kind.CANCELLED) {
            leftOut.add(line);
            return null;
        }
        keptOpen.add(line);
        return new DeliverySpan(span.delivery(), span.createdAt(), null);
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!keptOpen.isEmpty()) {
            warnings.add(describe(keptOpen, "delivered or failed", "read as open"));
        }
        if (!leftOut.isEmpty()) {
            warnings.add(describe(leftOut, "cancelled", "left out"));
        }
        return warnings;
    }

    private static String describe(List<Long> lines, String status, String fate) {
        String rows = lines.size() == 1 ? "1 row (line " : lines.size() + " rows (from line ";
        return "status is " + status + " without a time in " + rows + lines.get(0) + "), " + fate
                + "; give completed_at or delivered_at";
    }
}
