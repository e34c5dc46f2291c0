package couriereta.training;

import couriereta.route.StopStatus;
import couriereta.text.Labelled;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of the looks that gets figures of its own. The labels of both enums are keys of {@code --json}. */
enum Slice implements Labelled {
    UNDER_5_MIN("under 5 min"),
    FROM_5_TO_15_MIN("5 to 15 min"),
    FROM_15_TO_30_MIN("15 to 30 min"),
    FROM_30_TO_60_MIN("30 to 60 min"),
    FROM_60_TO_120_MIN("60 to 120 min"),
    FROM_120_MIN("120 min or more"),
    NEXT("next stop"),
    LATER("later stop"),
    ARRIVED("already arrived");

    enum Breakdown implements Labelled {
        /**
         * This is the one to judge by. Sorting looks by what happened favours an estimate that is always too hopeful, since it is
         * right whenever the courier comes soon.
         */
        BY_ETA("by time the ETA gave"),
        BY_HORIZON("by time really left"),
        BY_STOP("by place in the route");

        private final String title;

        Breakdown(String title) {
            this.title = title;
        }

        String title() {
            return title;
        }

        Set<Slice> slices() {
            return this == BY_STOP ? EnumSet.range(NEXT, ARRIVED) : EnumSet.range(UNDER_5_MIN, FROM_120_MIN);
        }

        /** Null by the ETA for a row that has none, or has arrived. */
        @Nullable
        Slice of(Look look) {
            return switch (this) {
                case BY_ETA ->
                    look.row().forecast() == null || look.hasArrived()
                            ? null
                            : byTime(Duration.between(look.at(), look.row().arrival()));
                case BY_HORIZON -> byTime(look.reallyLeft());
                case BY_STOP -> byStop(look);
            };
        }
    }

    private final String title;

    Slice(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    private static Slice byTime(Duration left) {
        long minutes = left.toMinutes();
        if (minutes < 15) {
            return minutes < 5 ? UNDER_5_MIN : FROM_5_TO_15_MIN;
        }
        if (minutes < 60) {
            return minutes < 30 ? FROM_15_TO_30_MIN : FROM_30_TO_60_MIN;
        }
        return minutes < 120 ? FROM_60_TO_120_MIN : FROM_120_MIN;
    }

    /** As the row says. An unassigned delivery is a route of one stop. */
    private static Slice byStop(Look look) {
        if (look.hasArrived()) {
            return ARRIVED;
        }
        return look.row().stop().assigned() && look.row().stop().status() == StopStatus.QUEUED ? LATER : NEXT;
    }
}
