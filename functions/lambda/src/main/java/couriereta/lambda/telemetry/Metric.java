package couriereta.lambda.telemetry;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every metric. All have the dimension {@link #STAGE}; a few have one more, with a handful of values. */
public enum Metric {
    /** 1 for each completed run, by function: ingest, orders, refresh, watch, notify, slack or restore. */
    HEARTBEAT("Heartbeat", "Function"),

    /** Stored items that could not be decoded, met by ingest, refresh or watch. They are rebuilt. */
    UNREADABLE_ITEMS("UnreadableItems"),

    /** Times that a function which scores could not use a published model. Absent while all is well. */
    MODEL_FAILURES("ModelFailures"),

    // Ingest: sums over a batch.
    RECORDS("Records"),
    EMPTY("Empty"),
    /** Accepted, duplicate, idle and rejected together. */
    FIXES("Fixes"),
    ACCEPTED("Accepted"),
    DUPLICATE("Duplicate"),
    IDLE("Idle"),
    REJECTED("Rejected"),
    /** Messages that the mapping says are no fixes. */
    IGNORED("Ignored"),
    /** Only for the reasons that occurred. */
    REJECTED_BY_REASON("RejectedByReason", "Reason"),
    /** Refresh and watch add the couriers whom they could not advance. */
    INTERNAL_ERRORS("InternalErrors"),
    LATE("Late"),
    UNMATCHED("Unmatched"),
    WRONG_COURIER("WrongCourier"),
    BREAKERS_OPENED("BreakersOpened"),
    /** From a fix's receipt to its row's write: up to 100 evenly ranked values a batch, for percentiles. */
    FIX_TO_ROW_DELAY("FixToRowDelay"),

    // Refresh.
    ACTIVE_DELIVERIES("ActiveDeliveries"),
    DESTINATIONS_WRITTEN("DestinationsWritten"),
    DESTINATIONS_REMOVED("DestinationsRemoved"),
    BAD_DELIVERY_ROWS("BadDeliveryRows"),
    UNKNOWN_DELIVERY_VALUES("UnknownDeliveryValues"),
    REMOVALS_IN_DOUBT("RemovalsInDoubt"),
    STOPS_OFF_ROUTE("StopsOffRoute"),
    ROWS_REMOVED("RowsRemoved"),

    // Orders: sums over a batch.
    ORDER_CHANGES("OrderChanges"),
    /** Records that name no order. One that does, but has a bad value, is among refresh's bad rows. */
    BAD_ORDER_RECORDS("BadOrderRecords"),

    // Watch: gauges of the whole fleet, zeros included.
    AT_RISK("AtRisk"),
    PAST_PROMISE("PastPromise"),
    PLANNED_DELIVERIES("PlannedDeliveries"),
    DELIVERIES_UNDER_WAY("DeliveriesUnderWay"),
    OPEN_INCIDENTS("OpenIncidents"),
    INCIDENTS_BY_LEVEL("IncidentsByLevel", "Level"),
    COURIERS_UNDER_WAY("CouriersUnderWay"),
    DELIVERIES_BY_LEVEL("DeliveriesByLevel", "Level"),
    DELIVERIES_BY_SIGNAL("DeliveriesBySignal", "Signal"),
    DELIVERIES_BY_PROBLEM("DeliveriesByProblem", "Problem"),
    /** Absent until refresh has completed once. */
    CACHE_AGE("CacheAge"),
    ROWS_RESCORED("RowsRescored"),

    // Notify and slack: sums over a batch.
    ROW_CHANGES("RowChanges"),
    ROWS_EXPIRED("RowsExpired"),
    NOTIFICATIONS("Notifications"),
    /** Records and messages that could not be read, and events that the bus will never take. */
    NOTIFICATIONS_SKIPPED("NotificationsSkipped"),
    ESCALATIONS("Escalations"),

    // Notify: a value for each finished stop whose early forecast could be checked.
    FORECAST_ERROR("ForecastError"),
    /** 100 or 0, so that the average is the range's coverage. By {@link #WITH_MODEL} and {@link #WITHOUT_MODEL}. */
    FORECAST_IN_RANGE("ForecastInRange", "Model"),

    // Restore.
    RECORDS_RESTORED("RecordsRestored");

    public static final String NAMESPACE = "CourierEta";
    public static final String STAGE = "Stage";
    public static final String WITH_MODEL = "yes";
    public static final String WITHOUT_MODEL = "no";

    private final String metricName;
    private final @Nullable String dimension;

    Metric(String metricName) {
        this(metricName, null);
    }

    Metric(String metricName, @Nullable String dimension) {
        this.metricName = metricName;
        this.dimension = dimension;
    }

    public String metricName() {
        return metricName;
    }

    /** The dimension besides the stage. */
    public @Nullable String dimension() {
        return dimension;
    }

    public String unit() {
        return switch (this) {
            case FIX_TO_ROW_DELAY, CACHE_AGE, FORECAST_ERROR -> "Seconds";
            case FORECAST_IN_RANGE -> "Percent";
            default -> "Count";
        };
    }

    /** The same counts by metric name, as a handler returns them. */
    public static Map<String, Long> named(Map<Metric, Long> counts) {
        Map<String, Long> named = new LinkedHashMap<>();
        new TreeMap<>(counts).forEach((metric, count) -> named.put(metric.metricName, count));
        return named;
    }
}
