package couriereta.lambda.firehose;

/** The timeline's schema: a row for each notification. It holds destinations, but no courier's position. */
public enum TimelineColumn implements Column {
    EVENT_ID(Type.STRING),
    TYPE(Type.STRING),
    EVENT_AT(Type.TIMESTAMP),
    DELIVERY_ID(Type.STRING),
    DRIVER_ID(Type.STRING),
    PREVIOUS_DRIVER_ID(Type.STRING),
    ASSIGNED(Type.BOOLEAN),
    ZONE(Type.STRING),
    CLIENT_B2B(Type.STRING),
    STOP_TYPE(Type.STRING),
    TIME_ZONE(Type.STRING),
    PROMISED_ETA(Type.TIMESTAMP),
    REVISED_AT(Type.TIMESTAMP),
    ESTIMATED_ARRIVAL(Type.TIMESTAMP),
    RISK_LEVEL(Type.STRING),
    PREVIOUS_RISK_LEVEL(Type.STRING),
    MINUTES_OVER_SLA(Type.DOUBLE),
    CAUSE(Type.STRING),
    SIGNAL(Type.STRING),
    PREVIOUS_SIGNAL(Type.STRING),
    PROBLEM(Type.STRING),
    STOPS_AHEAD(Type.INT),
    DISTANCE_KM(Type.DOUBLE),
    LAST_FIX_AT(Type.TIMESTAMP),
    ARRIVED_AT(Type.TIMESTAMP),
    DEPARTED_AT(Type.TIMESTAMP),
    OUTCOME(Type.STRING),
    UNCONFIRMED(Type.BOOLEAN),
    MINUTES_LATE(Type.DOUBLE),
    LATE_PROBABILITY(Type.DOUBLE),
    DEST_LAT(Type.DOUBLE),
    DEST_LON(Type.DOUBLE),
    STOP_SEQUENCE(Type.INT),
    WINDOW_START(Type.TIMESTAMP),
    SERVICE_SECONDS(Type.BIGINT),
    VEHICLE_TYPE(Type.STRING),
    ORDER_KEY(Type.STRING),
    LISTED_AT(Type.TIMESTAMP),
    ATTEMPT(Type.INT),
    FIRST_PROMISED_ETA(Type.TIMESTAMP),
    CLOSED_AT(Type.TIMESTAMP),
    EVIDENCE(Type.STRING),
    PICKUP_WAIT_MINUTES(Type.INT),
    ORDER_ID(Type.STRING),
    INCIDENT_ID(Type.STRING),
    DELIVERIES(Type.STRING),
    SHIFT_START(Type.TIMESTAMP),
    SHIFT_END(Type.TIMESTAMP),
    BREAK_START(Type.TIMESTAMP),
    BREAK_SECONDS(Type.BIGINT),
    DISPATCHER(Type.STRING),
    NOTE(Type.STRING),
    MODEL(Type.STRING);

    private final Type type;

    TimelineColumn(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
