package couriereta.reports;

import static couriereta.lambda.firehose.TimelineColumn.ARRIVED_AT;
import static couriereta.lambda.firehose.TimelineColumn.ATTEMPT;
import static couriereta.lambda.firehose.TimelineColumn.CAUSE;
import static couriereta.lambda.firehose.TimelineColumn.CLIENT_B2B;
import static couriereta.lambda.firehose.TimelineColumn.CLOSED_AT;
import static couriereta.lambda.firehose.TimelineColumn.DELIVERY_ID;
import static couriereta.lambda.firehose.TimelineColumn.DRIVER_ID;
import static couriereta.lambda.firehose.TimelineColumn.EVENT_ID;
import static couriereta.lambda.firehose.TimelineColumn.EVIDENCE;
import static couriereta.lambda.firehose.TimelineColumn.FIRST_PROMISED_ETA;
import static couriereta.lambda.firehose.TimelineColumn.MINUTES_LATE;
import static couriereta.lambda.firehose.TimelineColumn.OUTCOME;
import static couriereta.lambda.firehose.TimelineColumn.PICKUP_WAIT_MINUTES;
import static couriereta.lambda.firehose.TimelineColumn.PROMISED_ETA;
import static couriereta.lambda.firehose.TimelineColumn.STOP_TYPE;
import static couriereta.lambda.firehose.TimelineColumn.TIME_ZONE;
import static couriereta.lambda.firehose.TimelineColumn.UNCONFIRMED;
import static couriereta.lambda.firehose.TimelineColumn.ZONE;
import static java.util.Objects.requireNonNull;

import couriereta.estimate.RiskCause;
import couriereta.lambda.firehose.TimelineSql;
import couriereta.notify.Outcome;
import couriereta.route.StopType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The {@code finished} event by which a delivery counts.
 *
 * @param firstPromise the last one if it never changed; null, as are the attempts, in the rows of release 0.2.0
 * @param warningMinutes from the flag that was still up at the end to the promise; negative if the promise came first
 */
record FinishedEvent(
        String eventId,
        String deliveryId,
        StopType stopType,
        String client,
        String zone,
        @Nullable String courierId,
        ZoneId timeZone,
        @Nullable Instant firstPromise,
        Instant promise,
        @Nullable Integer attempts,
        @Nullable Instant arrivedAt,
        Instant closedAt,
        Outcome.Kind outcome,
        boolean unconfirmed,
        double minutesLate,
        Outcome.Evidence evidence,
        @Nullable RiskCause cause,
        @Nullable Integer pickupWaitMinutes,
        @Nullable Double warningMinutes) {

    /**
     * Of the events that are no finish, one for each revision and each flag says all that is needed. That leaves a third of the rows to
     * sort, and two readings of the files, which cost most. Release 0.2.0 finished a stop when it noticed the closing, and knew one
     * kind of visit.
     */
    private static final String SQL = """
            WITH unfinished AS MATERIALIZED (
                SELECT 'open' AS type, delivery_id, listed_at, revised_at, attempt, promised_eta, min(event_at) AS event_at,
                    CASE WHEN type = 'risk_changed' AND coalesce(previous_risk_level, 'ok') = 'ok' THEN event_at END AS flagged_at
                FROM %1$s WHERE type <> 'finished' GROUP BY ALL
            ), ends AS (
                SELECT event_id, type, event_at, event_date, delivery_id, listed_at, revised_at, attempt, stop_type, client_b2b,
                    zone, driver_id, time_zone, first_promised_eta, promised_eta, arrived_at, closed_at, risk_level, signal,
                    outcome, unconfirmed, minutes_late, evidence, cause, pickup_wait_minutes
                FROM %1$s WHERE type = 'finished'
                UNION ALL BY NAME
                SELECT * EXCLUDE (flagged_at) FROM unfinished
            ), finish AS (
                SELECT *, lag(event_at) OVER (PARTITION BY delivery_id ORDER BY revised_at) AS earlier_delivery_finished_at
                FROM (FROM ends %2$s QUALIFY type = 'finished' AND %3$s)
            ), flag AS (
                SELECT delivery_id, flagged_at FROM unfinished WHERE flagged_at IS NOT NULL
            )
            SELECT event_id, event_date, finish.delivery_id, stop_type, client_b2b, zone, driver_id, time_zone, promised_eta,
                attempt, arrived_at, signal, outcome, unconfirmed, cause, pickup_wait_minutes,
                CASE WHEN attempt IS NOT NULL THEN coalesce(first_promised_eta, promised_eta) END AS first_promised_eta,
                coalesce(closed_at, event_at) AS closed_at,
                if(outcome = 'late', minutes_late, 0) AS minutes_late,
                coalesce(evidence, if(unconfirmed, 'noticed', 'visit')) AS evidence,
                CASE WHEN risk_level <> 'ok' AND flagged_at >= coalesce(listed_at, flagged_at)
                        AND coalesce(flagged_at > earlier_delivery_finished_at, true)
                    THEN (epoch_ms(promised_eta) - epoch_ms(flagged_at)) / 60000.0 END AS warning_minutes
            FROM finish ASOF LEFT JOIN flag ON flag.delivery_id = finish.delivery_id AND event_at >= flagged_at
            """;

    /** A query for one row for each delivery in this table of events that has finished, and was not reopened. */
    static String allIn(String events) {
        return SQL.formatted(events, TimelineSql.WINDOW, TimelineSql.IS_LAST);
    }

    static FinishedEvent read(ResultSet row) throws SQLException {
        return new FinishedEvent(
                row.getString(EVENT_ID.label()),
                row.getString(DELIVERY_ID.label()),
                requireNonNull(Event.label(row, STOP_TYPE, StopType.class)),
                row.getString(CLIENT_B2B.label()),
                row.getString(ZONE.label()),
                row.getString(DRIVER_ID.label()),
                ZoneId.of(row.getString(TIME_ZONE.label())),
                Event.time(row, FIRST_PROMISED_ETA),
                requireNonNull(Event.time(row, PROMISED_ETA)),
                Event.whole(row, ATTEMPT),
                Event.time(row, ARRIVED_AT),
                requireNonNull(Event.time(row, CLOSED_AT)),
                requireNonNull(Event.label(row, OUTCOME, Outcome.Kind.class)),
                row.getBoolean(UNCONFIRMED.label()),
                row.getDouble(MINUTES_LATE.label()),
                requireNonNull(Event.label(row, EVIDENCE, Outcome.Evidence.class)),
                Event.label(row, CAUSE, RiskCause.class),
                Event.whole(row, PICKUP_WAIT_MINUTES),
                Timeline.number(row, "warning_minutes"));
    }
}
