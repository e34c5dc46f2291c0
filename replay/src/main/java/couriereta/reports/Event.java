package couriereta.reports;

import static couriereta.lambda.firehose.TimelineColumn.ARRIVED_AT;
import static couriereta.lambda.firehose.TimelineColumn.ASSIGNED;
import static couriereta.lambda.firehose.TimelineColumn.ATTEMPT;
import static couriereta.lambda.firehose.TimelineColumn.CAUSE;
import static couriereta.lambda.firehose.TimelineColumn.CLIENT_B2B;
import static couriereta.lambda.firehose.TimelineColumn.CLOSED_AT;
import static couriereta.lambda.firehose.TimelineColumn.DELIVERY_ID;
import static couriereta.lambda.firehose.TimelineColumn.DEPARTED_AT;
import static couriereta.lambda.firehose.TimelineColumn.DISTANCE_KM;
import static couriereta.lambda.firehose.TimelineColumn.DRIVER_ID;
import static couriereta.lambda.firehose.TimelineColumn.ESTIMATED_ARRIVAL;
import static couriereta.lambda.firehose.TimelineColumn.EVENT_AT;
import static couriereta.lambda.firehose.TimelineColumn.EVENT_ID;
import static couriereta.lambda.firehose.TimelineColumn.FIRST_PROMISED_ETA;
import static couriereta.lambda.firehose.TimelineColumn.LAST_FIX_AT;
import static couriereta.lambda.firehose.TimelineColumn.LISTED_AT;
import static couriereta.lambda.firehose.TimelineColumn.MINUTES_LATE;
import static couriereta.lambda.firehose.TimelineColumn.MINUTES_OVER_SLA;
import static couriereta.lambda.firehose.TimelineColumn.MODEL;
import static couriereta.lambda.firehose.TimelineColumn.ORDER_KEY;
import static couriereta.lambda.firehose.TimelineColumn.OUTCOME;
import static couriereta.lambda.firehose.TimelineColumn.PREVIOUS_DRIVER_ID;
import static couriereta.lambda.firehose.TimelineColumn.PREVIOUS_RISK_LEVEL;
import static couriereta.lambda.firehose.TimelineColumn.PREVIOUS_SIGNAL;
import static couriereta.lambda.firehose.TimelineColumn.PROMISED_ETA;
import static couriereta.lambda.firehose.TimelineColumn.REVISED_AT;
import static couriereta.lambda.firehose.TimelineColumn.RISK_LEVEL;
import static couriereta.lambda.firehose.TimelineColumn.SIGNAL;
import static couriereta.lambda.firehose.TimelineColumn.STOPS_AHEAD;
import static couriereta.lambda.firehose.TimelineColumn.STOP_TYPE;
import static couriereta.lambda.firehose.TimelineColumn.TIME_ZONE;
import static couriereta.lambda.firehose.TimelineColumn.TYPE;
import static couriereta.lambda.firehose.TimelineColumn.ZONE;
import static java.util.Objects.requireNonNull;

import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.lambda.firehose.TimelineColumn;
import couriereta.notify.EventType;
import couriereta.notify.Outcome;
import couriereta.route.StopType;
import couriereta.text.Labelled;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A delivery's row of the timeline. See {@link TimelineColumn}; {@code day} is that of its folder. */
record Event(
        String id,
        LocalDate day,
        EventType type,
        Instant at,
        String deliveryId,
        @Nullable String courierId,
        @Nullable String previousCourierId,
        boolean assigned,
        String zone,
        String client,
        StopType stopType,
        ZoneId timeZone,
        Instant promise,
        Instant revisedAt,
        @Nullable Instant estimatedArrival,
        RiskLevel level,
        @Nullable RiskLevel previousLevel,
        double minutesOver,
        @Nullable RiskCause cause,
        Signal signal,
        @Nullable Signal previousSignal,
        int stopsAhead,
        double distanceKm,
        @Nullable Instant lastFixAt,
        @Nullable Instant arrivedAt,
        @Nullable Instant departedAt,
        @Nullable String orderKey,
        @Nullable Instant listedAt,
        @Nullable Integer attempt,
        @Nullable Instant firstPromise,
        @Nullable Instant closedAt,
        Outcome.@Nullable Kind outcome,
        double minutesLate,
        @Nullable String model) {

    static Event read(ResultSet row) throws SQLException {
        return new Event(
                row.getString(EVENT_ID.label()),
                row.getObject(ParquetTable.TIMELINE.partitionKey(), LocalDate.class),
                requireNonNull(label(row, TYPE, EventType.class)),
                requireNonNull(time(row, EVENT_AT)),
                row.getString(DELIVERY_ID.label()),
                row.getString(DRIVER_ID.label()),
                row.getString(PREVIOUS_DRIVER_ID.label()),
                row.getBoolean(ASSIGNED.label()),
                row.getString(ZONE.label()),
                row.getString(CLIENT_B2B.label()),
                requireNonNull(label(row, STOP_TYPE, StopType.class)),
                ZoneId.of(row.getString(TIME_ZONE.label())),
                requireNonNull(time(row, PROMISED_ETA)),
                requireNonNull(time(row, REVISED_AT)),
                time(row, ESTIMATED_ARRIVAL),
                requireNonNull(label(row, RISK_LEVEL, RiskLevel.class)),
                label(row, PREVIOUS_RISK_LEVEL, RiskLevel.class),
                row.getDouble(MINUTES_OVER_SLA.label()),
                label(row, CAUSE, RiskCause.class),
                requireNonNull(label(row, SIGNAL, Signal.class)),
                label(row, PREVIOUS_SIGNAL, Signal.class),
                row.getInt(STOPS_AHEAD.label()),
                row.getDouble(DISTANCE_KM.label()),
                time(row, LAST_FIX_AT),
                time(row, ARRIVED_AT),
                time(row, DEPARTED_AT),
                row.getString(ORDER_KEY.label()),
                time(row, LISTED_AT),
                whole(row, ATTEMPT),
                time(row, FIRST_PROMISED_ETA),
                time(row, CLOSED_AT),
                label(row, OUTCOME, Outcome.Kind.class),
                row.getDouble(MINUTES_LATE.label()),
                row.getString(MODEL.label()));
    }

    static @Nullable Integer whole(ResultSet row, TimelineColumn column) throws SQLException {
        return row.getObject(column.label()) instanceof Number number ? Integer.valueOf(number.intValue()) : null;
    }

    /** Parquet's times are in UTC, whatever this machine's zone. */
    static @Nullable Instant time(ResultSet row, TimelineColumn column) throws SQLException {
        LocalDateTime time = row.getObject(column.label(), LocalDateTime.class);
        return time == null ? null : time.toInstant(ZoneOffset.UTC);
    }

    static <E extends Enum<E> & Labelled> @Nullable E label(ResultSet row, TimelineColumn column, Class<E> type)
            throws SQLException {
        String label = row.getString(column.label());
        return label == null ? null : Labelled.parse(type, label);
    }
}
