package couriereta.reports;

import couriereta.text.Labelled;
import couriereta.text.Numbers;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the ledger says of a stop, under the same names in the table, the CSV and the JSON. */
enum LedgerColumn implements Labelled {
    DELIVERY_ID,
    STOP_TYPE,
    CLIENT,
    ZONE,
    COURIER,
    FIRST_PROMISED_ETA,
    PROMISED_ETA,
    ATTEMPTS,
    ARRIVED_AT,
    CLOSED_AT,
    OUTCOME,
    MINUTES_LATE,
    EVIDENCE,
    CAUSE,
    PICKUP_WAIT_MINUTES;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT);

    /** Text, a number, or null where there is none. */
    @Nullable
    Object of(FinishedEvent stop) {
        return switch (this) {
            case DELIVERY_ID -> stop.deliveryId();
            case STOP_TYPE -> stop.stopType().label();
            case CLIENT -> stop.client();
            case ZONE -> stop.zone();
            case COURIER -> stop.courierId();
            case FIRST_PROMISED_ETA -> local(stop.firstPromise(), stop);
            case PROMISED_ETA -> local(stop.promise(), stop);
            case ATTEMPTS -> stop.attempts();
            case ARRIVED_AT -> local(stop.arrivedAt(), stop);
            case CLOSED_AT -> local(stop.closedAt(), stop);
            case OUTCOME -> stop.outcome().label();
            case MINUTES_LATE -> stop.outcome().isMade() ? Double.valueOf(stop.minutesLate()) : null;
            case EVIDENCE -> stop.evidence().label();
            case CAUSE -> stop.cause() == null ? null : stop.cause().label();
            case PICKUP_WAIT_MINUTES -> stop.pickupWaitMinutes();
        };
    }

    String textOf(FinishedEvent stop) {
        Object value = of(stop);
        return value instanceof Double minutes ? Numbers.fixed(minutes, 2) : value == null ? "-" : value.toString();
    }

    boolean isNumber() {
        return this == ATTEMPTS || this == MINUTES_LATE || this == PICKUP_WAIT_MINUTES;
    }

    private static @Nullable String local(@Nullable Instant time, FinishedEvent stop) {
        return time == null ? null : TIME.format(time.atZone(stop.timeZone()));
    }
}
