package couriereta.lambda.firehose;

/** The history's schema. The records, the Glue table and the local Parquet files are all made from it. */
public enum HistoryColumn implements Column {
    DRIVER_ID(Type.STRING),
    DELIVERY_ID(Type.STRING),
    EVENT_TIME(Type.TIMESTAMP),
    RECEIVED_AT(Type.TIMESTAMP),
    LAT(Type.DOUBLE),
    LON(Type.DOUBLE),
    /** As reported: a derived speed depends on which fixes had arrived, and can be derived again from the history. */
    SPEED_KMH(Type.DOUBLE),
    HEADING(Type.DOUBLE),
    ACCURACY_M(Type.DOUBLE),
    BATTERY_PCT(Type.DOUBLE),
    LATE(Type.BOOLEAN),
    SOURCE_SCHEMA(Type.STRING),
    KAFKA_PARTITION(Type.INT),
    KAFKA_OFFSET(Type.BIGINT),
    /** False where the phone named no delivery, and {@link #DELIVERY_ID} is its courier's next stop. */
    DELIVERY_NAMED(Type.BOOLEAN);

    private final Type type;

    HistoryColumn(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
