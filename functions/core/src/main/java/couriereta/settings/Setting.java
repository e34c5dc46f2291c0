package couriereta.settings;

/** Every setting, with its default. The variable's name is {@code ETA_} and the constant's. */
public enum Setting {
    TIME_ZONE("UTC"),
    MAPPING(""),
    SERVICE_AREA("spain"),
    MAX_FUTURE_SECONDS("30"),
    MAX_AGE_HOURS("24"),
    MAX_SPEED_KMH("120"),
    MAX_ACCURACY_M("50"),
    JUMP_DISTANCE_M("500"),
    JUMP_SPEED_KMH("200"),
    BREAKER_OPENS_AFTER("20"),
    BREAKER_CLOSES_AFTER("3"),
    WATERMARK_SECONDS("30"),
    DEDUPE_WINDOW_SECONDS("180"),
    TRACK_TTL_MINUTES("10"),
    STATE_TTL_HOURS("96"),
    CLOCK_OFF_SECONDS("30"),
    POOR_GPS_FIXES("3"),
    STRAY_FIXES("2"),
    SECOND_PHONE_M("100"),
    SECOND_PHONE_SECONDS("180"),

    ARRIVAL_RADIUS_M("75"),
    ARRIVAL_SECONDS("30"),
    ARRIVAL_SPEED_KMH("9"),
    SAME_DOOR_M("30"),
    RED_LIGHT_SECONDS("90"),
    PROVISIONAL_MINUTES("10"),
    CLOSING_RADIUS_M("300"),
    PLANNED_HOURS("4"),
    PARKED_MINUTES("20"),

    ESTIMATOR("adaptive"),
    CALIBRATION(""),
    URBAN_FACTOR("1.4"),
    MIN_SPEED_KMH("5"),
    AT_RISK_PERCENT("50"),
    HIGH_OVER_MINUTES("5"),
    CRITICAL_OVER_MINUTES("15"),
    NO_ETA_WARNING_MINUTES("15"),
    STALE_AFTER_SECONDS("60"),
    LOST_AFTER_SECONDS("180"),
    DOOR_SECONDS("180"),
    LATER_STOP_NOISE_PERCENT("10"),
    CHANGE_MINUTES("10"),
    APPROACHING_MINUTES("10"),
    INCIDENT_OPENS_SECONDS("90"),
    INCIDENT_CLOSES_MINUTES("15"),
    BUS_EVENTS("all"),
    ROW_TTL_MINUTES("120"),

    DESTINATION_MEMO_SECONDS("60"),
    MASS_REMOVAL_MINUTES("5"),
    HOLD_SECONDS("0"),
    CHANGES_SECONDS("10"),

    SHARD_DELIVERIES("20000"),

    PARALLELISM("32"),
    DELIVERIES_TABLE("active_deliveries"),

    // Where the resources are. Names that are left empty follow from the stage.
    STAGE("dev"),
    ETAS_TABLE(""),
    TRACKS_TABLE(""),
    DESTINATIONS_TABLE(""),
    INCIDENTS_TABLE(""),
    ACTIONS_TABLE(""),
    LOOKUP_TABLE(""),
    MODELS_TABLE(""),
    ORDERS_TABLE(""),
    HISTORY_STREAM(""),
    QUARANTINE_STREAM(""),
    TIMELINE_STREAM(""),
    EVENT_BUS(""),
    DB_CLUSTER_ARN(""),
    DB_SECRET_ARN(""),
    DB_NAME("postgres"),
    DB_URL(""),
    DB_COLUMNS("mapped"),
    ORDERS_TOPIC(""),
    SCHEMA_REGISTRY_URL(""),
    SCHEMA_REGISTRY_SECRET_ARN(""),
    SCHEMA_REGISTRY_LOGIN(""),
    TRACKING_TABLE(""),
    TRACKING_URL(""),
    TRACKING_SECRET_ARN(""),
    SLACK_WEBHOOK_URL(""),
    SLACK_SECRET_ARN(""),
    BACKLOG_QUEUE_URL(""),
    CHANGES_QUEUE_URL("");

    static final String PREFIX = "ETA_";

    private final String defaultValue;

    Setting(String defaultValue) {
        this.defaultValue = defaultValue;
    }

    public String variable() {
        return PREFIX + name();
    }

    public String defaultValue() {
        return defaultValue;
    }
}
