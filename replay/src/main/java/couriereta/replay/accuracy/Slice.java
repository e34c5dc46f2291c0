package couriereta.replay.accuracy;

import couriereta.route.StopStatus;
import couriereta.text.Labelled;
import java.util.List;
import java.util.stream.Stream;

/** A part of the looks that gets figures of its own. Each look is in one slice of each breakdown. */
enum Slice implements Labelled {
    UNDER_5_MIN(Breakdown.BY_HORIZON, "under 5 min"),
    FROM_5_TO_15_MIN(Breakdown.BY_HORIZON, "5 to 15 min"),
    FROM_15_TO_30_MIN(Breakdown.BY_HORIZON, "15 to 30 min"),
    FROM_30_TO_60_MIN(Breakdown.BY_HORIZON, "30 to 60 min"),
    FROM_60_TO_120_MIN(Breakdown.BY_HORIZON, "60 to 120 min"),
    FROM_120_MIN(Breakdown.BY_HORIZON, "120 min or more"),
    NEXT(Breakdown.BY_STOP, "next stop"),
    LATER(Breakdown.BY_STOP, "later stop"),
    ARRIVED(Breakdown.BY_STOP, "already arrived");

    /** The labels of both enums are keys of {@code --json}. */
    enum Breakdown implements Labelled {
        BY_HORIZON("by time really left"),
        BY_STOP("by place in the route");

        private final String title;

        Breakdown(String title) {
            this.title = title;
        }

        String title() {
            return title;
        }

        List<Slice> slices() {
            return Stream.of(Slice.values())
                    .filter(slice -> slice.breakdown == this)
                    .toList();
        }
    }

    private final Breakdown breakdown;
    private final String title;

    Slice(Breakdown breakdown, String title) {
        this.breakdown = breakdown;
        this.title = title;
    }

    String title() {
        return title;
    }

    static Slice byHorizon(Look look) {
        long minutes = look.reallyLeft().toMinutes();
        if (minutes < 15) {
            return minutes < 5 ? UNDER_5_MIN : FROM_5_TO_15_MIN;
        }
        if (minutes < 60) {
            return minutes < 30 ? FROM_15_TO_30_MIN : FROM_30_TO_60_MIN;
        }
        return minutes < 120 ? FROM_60_TO_120_MIN : FROM_120_MIN;
    }

    /** As the row says. An unassigned delivery is a route of one stop. */
    static Slice byStop(Look look) {
        if (look.hasArrived()) {
            return ARRIVED;
        }
        return look.row().stop().assigned() && look.row().stop().status() == StopStatus.QUEUED ? LATER : NEXT;
    }
}
