package couriereta.lambda.dynamo;

import couriereta.estimate.Announced;
import couriereta.estimate.Arrival;
import couriereta.estimate.Attempt;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.Problem;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Sighting;
import couriereta.estimate.Signal;
import couriereta.estimate.StopFacts;
import couriereta.route.StopStatus;
import couriereta.route.StopType;
import couriereta.text.Labelled;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A row of {@code delivery_etas}. Its attributes and their types are what frontends are written against. */
public final class EtaItem {
    /** Of the row that ends a stop, which is removed as soon as it is written. */
    public static final String ENDING = "ending";

    private static final String ASSIGNED = "assigned";
    private static final String APPROACHED = "approached";
    private static final String ERRAND = "errand";
    private static final String LISTED = "listed";
    private static final String PLANNED = "planned";
    private static final String DELAY = "delay";
    private static final String EARLY = "early";
    private static final String MODEL = "model";
    private static final String REVISION = "revision";

    private EtaItem() {}

    public static Map<String, AttributeValue> of(EtaRow row, Duration rowTtl) {
        return flat(row, rowTtl).toItem();
    }

    public static FlatItem flat(EtaRow row, Duration rowTtl) {
        FlatItem item = new FlatItem()
                .with(Table.ETAS.partitionKey(), row.deliveryId())
                .with(SightingItem.COURIER, row.courierId())
                .with("zone", row.zone())
                .with("client_b2b", row.client())
                .with("promised_eta", Timestamps.format(row.promise()))
                .with("calculated_at", Timestamps.format(row.calculatedAt()))
                .with("is_at_risk", row.isAtRisk())
                .with("risk_level", row.level().label())
                .withNumber("minutes_over_sla", Numbers.fixed(row.minutesOver(), 2))
                .with("sla_status", row.slaStatus().label())
                .with("signal", row.signal().label())
                .with("announced_arrival", iso(row.announced().arrival()))
                .withLabel(DELAY, row.announced().delay())
                .with(REVISION, row.revision().toEpochMilli())
                .with(Table.TTL, row.expiresAt(rowTtl).getEpochSecond());
        if (row.isAtRisk()) {
            item.with(Table.AT_RISK.partitionKey(), row.zone()).with(Table.AT_RISK.sortKey(), row.riskMinutes());
        }
        if (row.announced().approachedIn() > 0) {
            item.with(APPROACHED, true);
        }
        if (row.announced().early() != null) {
            item.with(EARLY, EarlyForecastText.of(row.announced().early()));
        }
        addStop(row.stop(), item);
        if (row.forecast() != null) {
            addForecast(row, row.forecast(), item);
        }
        return item;
    }

    private static void addStop(StopFacts stop, FlatItem item) {
        item.withLabel("stop_status", stop.status())
                .with("arrived_at", iso(stop.arrivedAt()))
                .with("departed_at", iso(stop.departedAt()))
                .withLabel("stop_type", stop.type())
                .with("window_start", iso(stop.windowStart()))
                .with(
                        "time_zone",
                        stop.timeZone() == null ? null : stop.timeZone().getId())
                .withLabel("problem", stop.problem())
                .with(ERRAND, stop.terms() == null ? null : OrderTermsText.of(stop.terms()))
                .with("order_id", stop.orderId())
                .with("attempt", stop.attempt().number())
                .with("first_promised_eta", iso(stop.attempt().firstPromise()))
                .with(ENDING, stop.ending() == null ? null : EndingText.of(stop.ending()));
        if (!stop.attempt().listedAt().equals(Instant.EPOCH)) {
            item.with(LISTED, stop.attempt().listedAt().toEpochMilli());
        }
        if (stop.planned()) {
            item.with(PLANNED, true);
        }
        if (stop.assigned()) {
            item.with(ASSIGNED, true);
        }
    }

    /** As a row writes its times. */
    public static @Nullable String iso(@Nullable Instant time) {
        return time == null ? null : Timestamps.format(time);
    }

    private static void addForecast(EtaRow row, Forecast forecast, FlatItem item) {
        Sighting sighting = forecast.sighting();
        SightingItem.write(sighting, item)
                .with("standing_since", iso(forecast.standingSince()))
                .with(MODEL, forecast.model())
                .with("eta_minutes", row.etaMinutes())
                .with("estimated_arrival", Timestamps.format(row.arrival()))
                .with("distance_km", Numbers.fixed(forecast.distanceKm(), 2))
                .with("speed_kmh", Numbers.fixed(sighting.speedKmh(), 1));
        if (forecast.ranged()) {
            item.with("arrival_earliest", Timestamps.format(forecast.arrival().earliest()))
                    .with("arrival_latest", Timestamps.format(forecast.arrival().latest()));
        }
        Double lateProbability = row.lateProbability();
        if (lateProbability != null) {
            item.withNumber("late_probability", Numbers.fixed(lateProbability, 2));
        }
        if (forecast.currentStop() != null) {
            item.with("current_stop", forecast.currentStop()).with("stops_ahead", forecast.stopsAhead());
        }
    }

    /** Items without a revision were written by something else, such as the job that this one replaces. */
    static boolean isRow(Item item) {
        return item.has(REVISION);
    }

    static EtaRow read(Item item) {
        String id = item.text(Table.ETAS.partitionKey());
        // In format 1, only a later stop shows that it is assigned.
        StopFacts stop = new StopFacts(
                item.has(ASSIGNED) || item.has("current_stop"),
                item.labelOrNull("stop_status", StopStatus.class),
                item.isoTimeOrNull("arrived_at"),
                item.isoTimeOrNull("departed_at"),
                item.labelOrNull("stop_type", StopType.class),
                item.isoTimeOrNull("window_start"),
                item.has("time_zone") ? ZoneId.of(item.text("time_zone")) : null,
                item.labelOrNull("problem", Problem.class),
                item.has(ERRAND) ? OrderTermsText.read(item.text(ERRAND)) : null,
                new Attempt(
                        item.has(LISTED) ? item.epochMillis(LISTED) : Instant.EPOCH,
                        item.has("attempt") ? Math.toIntExact(item.whole("attempt")) : 1,
                        item.isoTimeOrNull("first_promised_eta")),
                item.has(ENDING) ? EndingText.read(item.text(ENDING)) : null,
                item.textOrNull("order_id"),
                item.has(PLANNED));
        return new EtaRow(
                id,
                item.textOrNull(SightingItem.COURIER),
                item.text("zone"),
                item.text("client_b2b"),
                item.isoTime("promised_eta"),
                item.epochMillis(REVISION),
                item.isoTime("calculated_at"),
                Labelled.parse(RiskLevel.class, item.text("risk_level")),
                Labelled.parse(Signal.class, item.text("signal")),
                stop,
                item.has(SightingItem.EVENT_TIME) ? readForecast(item, stop.assigned() ? null : id) : null,
                new Announced(
                        item.isoTimeOrNull("announced_arrival"),
                        item.has(APPROACHED) ? stop.attempt().number() : 0,
                        item.labelOrNull(DELAY, RiskCause.class),
                        item.has(EARLY) ? EarlyForecastText.read(item.text(EARLY)) : null));
    }

    private static Forecast readForecast(Item item, @Nullable String named) {
        Instant likely = item.isoTime("estimated_arrival");
        boolean ranged = item.has("arrival_earliest");
        return new Forecast(
                SightingItem.read(item, named),
                Double.parseDouble(item.text("distance_km")),
                ranged
                        ? new Arrival(likely, item.isoTime("arrival_earliest"), item.isoTime("arrival_latest"))
                        : Arrival.exactly(likely),
                ranged,
                item.has("stops_ahead") ? (int) item.whole("stops_ahead") : 0,
                item.textOrNull("current_stop"),
                item.isoTimeOrNull("standing_since"),
                item.textOrNull(MODEL));
    }

    /** A row's public attributes, without those that serve only the table: its TTL and its index's keys. */
    public static Map<String, Object> published(EtaRow row) {
        Map<String, Object> attributes = flat(row, Duration.ZERO).toPlain();
        List.of(
                        ASSIGNED,
                        APPROACHED,
                        ERRAND,
                        ENDING,
                        LISTED,
                        DELAY,
                        EARLY,
                        REVISION,
                        Table.TTL,
                        Table.AT_RISK.partitionKey(),
                        Table.AT_RISK.sortKey())
                .forEach(attributes::remove);
        return attributes;
    }
}
