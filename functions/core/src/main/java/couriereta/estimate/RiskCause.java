package couriereta.estimate;

import couriereta.text.Ids;
import couriereta.text.Labelled;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a row is at risk, a stop ended late, or a courier has an incident. */
public enum RiskCause implements Labelled {
    PICKUP_WAIT("the courier had to wait at the pickup"),
    LATER_ATTEMPT("it took more than one attempt"),
    BEHIND("the route is running behind"),
    SHIFT_END("the route will run past the end of the shift"),
    ARRIVED_LATE("the courier arrived after the promise"),
    BAD_DESTINATION("the address is outside the service area"),
    NO_COURIER("it has no courier"),
    NO_FIX("there is no position from the courier"),
    SIGNAL_LOST("the courier's signal is lost"),
    FAULTY_DEVICE("the courier's phone is faulty"),
    PROMISE_MOVED("the promise was brought forward"),
    REASSIGNED("it went to a courier who will be later"),
    STANDING("the courier is standing still"),
    TIGHT("the ETA keeps the promise, but a small delay would not"),
    WINDOW("its window opens after the promise"),
    QUEUED("other stops come first"),
    OVERDUE("the promise has passed"),
    DISTANCE("it is too far at the courier's pace");

    private static final RiskCause[] ALL = values();

    /** Those that outlast a moment, gravest first. */
    private static final RiskCause[] LASTING = {NO_COURIER, STANDING, QUEUED, SIGNAL_LOST, DISTANCE};

    private final String phrase;

    RiskCause(String phrase) {
        this.phrase = phrase;
    }

    /** A clause for people, without a capital or a full stop. */
    public String phrase() {
        return phrase;
    }

    /** The first that holds, in this order. It needs no more than the row and the one before. */
    public static RiskCause of(EtaRow row, @Nullable EtaRow previous) {
        for (RiskCause cause : ALL) {
            if (cause.holds(row, previous)) {
                return cause;
            }
        }
        throw new IllegalStateException("the last cause always holds");
    }

    /** All that hold of the row by itself, in this order. A stop that is reached, or has no ETA, has only the first. */
    public static List<RiskCause> allOf(EtaRow row) {
        return Stream.of(values())
                .filter(cause -> cause.holds(row, null))
                .limit(row.forecast() == null || row.stop().arrivedAt() != null ? 1 : values().length)
                .toList();
    }

    /** What holds a stop up, of the causes that outlast a moment: the gravest of what does now and what did before. */
    static @Nullable RiskCause behind(EtaRow row, @Nullable RiskCause before) {
        if (row.stop().arrivedAt() != null) {
            return before;
        }
        for (RiskCause cause : LASTING) {
            if (cause == before || ((cause == NO_COURIER || row.forecast() != null) && cause.holds(row, null))) {
                return cause;
            }
        }
        return null;
    }

    private boolean holds(EtaRow row, @Nullable EtaRow previous) {
        Forecast forecast = row.forecast();
        Instant opens = row.stop().windowStart();
        return switch (this) {
            case PICKUP_WAIT, LATER_ATTEMPT, BEHIND, SHIFT_END -> false;
            case ARRIVED_LATE -> row.stop().arrivedAt() != null;
            case BAD_DESTINATION -> row.stop().problem() == Problem.BAD_DESTINATION;
            case NO_COURIER -> row.courierId() == null;
            case NO_FIX -> forecast == null;
            case SIGNAL_LOST -> row.signal() == Signal.LOST;
            case FAULTY_DEVICE -> row.signal() == Signal.FAULTY;
            case PROMISE_MOVED -> previous != null && row.promise().isBefore(previous.promise());
            case REASSIGNED ->
                previous != null
                        && previous.forecast() != null
                        && !Ids.same(previous.courierId(), row.courierId())
                        && row.arrival().isAfter(previous.arrival());
            case STANDING -> forecast != null && forecast.standingSince() != null;
            case TIGHT -> row.minutesOver() == 0;
            case WINDOW -> opens != null && opens.isAfter(row.promise());
            case QUEUED -> forecast != null && forecast.stopsAhead() > 0;
            case OVERDUE -> row.isOverdue();
            case DISTANCE -> true;
        };
    }
}
