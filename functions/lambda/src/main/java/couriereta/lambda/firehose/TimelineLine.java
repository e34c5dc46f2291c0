package couriereta.lambda.firehose;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import couriereta.estimate.Attempt;
import couriereta.estimate.Ending;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.OrderTerms;
import couriereta.estimate.Sighting;
import couriereta.incident.Action;
import couriereta.incident.Incident;
import couriereta.notify.IncidentNews;
import couriereta.notify.News;
import couriereta.notify.Notification;
import couriereta.notify.Outcome;
import couriereta.route.StopType;
import couriereta.route.WorkingDay;
import couriereta.text.Labelled;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes notifications as timeline records. {@code zone} is that of the dates, and of deliveries that have none. */
record TimelineLine(ZoneId zone) implements Packer.Line<News> {
    @Override
    public void writeFields(News news, JsonGenerator json) throws IOException {
        for (TimelineColumn column : TimelineColumn.values()) {
            Object value =
                    news instanceof Notification ofRow ? valueOf(column, ofRow) : valueOf(column, (IncidentNews) news);
            if (value instanceof Instant time) {
                json.writeNumberField(column.label(), time.toEpochMilli());
            } else if (value instanceof Double number
                    && column != TimelineColumn.DEST_LAT
                    && column != TimelineColumn.DEST_LON) {
                json.writeNumberField(column.label(), Math.round(number * 100) / 100.0);
            } else if (value != null) {
                json.writePOJOField(column.label(), value instanceof Labelled constant ? constant.label() : value);
            }
        }
        json.writeStringField(
                ParquetTable.TIMELINE.partitionKey(),
                LocalDate.ofInstant(news.time(), zone).toString());
    }

    private @Nullable Object valueOf(TimelineColumn column, IncidentNews news) {
        Incident incident = news.incident();
        return switch (column) {
            case EVENT_ID -> news.id();
            case TYPE -> news.type();
            case EVENT_AT -> news.time();
            case DRIVER_ID -> incident.courierId();
            case ZONE -> incident.zone();
            case TIME_ZONE -> zone.getId();
            case RISK_LEVEL -> news.level();
            case MINUTES_OVER_SLA -> incident.minutesOver();
            case CAUSE -> incident.cause();
            case INCIDENT_ID -> incident.id();
            case DISPATCHER -> of(news.action(), action -> action.by().name());
            case NOTE -> of(news.action(), Action::note);
            case DELIVERIES -> {
                ArrayNode ids = JsonNodeFactory.instance.arrayNode();
                incident.deliveries().forEach(ids::add);
                yield ids.toString();
            }
            default -> null;
        };
    }

    private @Nullable Object valueOf(TimelineColumn column, Notification news) {
        EtaRow row = news.row();
        EtaRow previous = news.previous();
        Forecast forecast = row.forecast();
        OrderTerms terms = row.stop().terms();
        Attempt attempt = row.stop().attempt();
        WorkingDay day = terms == null ? WorkingDay.NONE : terms.day();
        return switch (column) {
            case EVENT_ID -> news.id();
            case TYPE -> news.type();
            case EVENT_AT -> news.time();
            case DELIVERY_ID -> row.deliveryId();
            case DRIVER_ID -> row.courierId();
            case PREVIOUS_DRIVER_ID -> of(previous, EtaRow::courierId);
            case ASSIGNED -> row.stop().assigned();
            case ZONE -> row.zone();
            case CLIENT_B2B -> row.client();
            case STOP_TYPE -> requireNonNullElse(row.stop().type(), StopType.DROPOFF);
            case TIME_ZONE -> requireNonNullElse(row.stop().timeZone(), zone).getId();
            case PROMISED_ETA -> row.promise();
            case REVISED_AT -> row.revision();
            case ESTIMATED_ARRIVAL -> of(forecast, known -> known.arrival().likely());
            case RISK_LEVEL -> row.level();
            case PREVIOUS_RISK_LEVEL -> of(previous, EtaRow::level);
            case MINUTES_OVER_SLA -> row.minutesOver();
            case CAUSE -> news.cause();
            case SIGNAL -> row.signal();
            case PREVIOUS_SIGNAL -> of(previous, EtaRow::signal);
            case PROBLEM -> row.stop().problem();
            case STOPS_AHEAD -> of(forecast, Forecast::stopsAhead);
            case DISTANCE_KM -> of(forecast, Forecast::distanceKm);
            case LAST_FIX_AT -> of(row.sighting(), Sighting::eventTime);
            case ARRIVED_AT -> row.stop().arrivedAt();
            case DEPARTED_AT -> row.stop().departedAt();
            case OUTCOME -> of(news.outcome(), Outcome::kind);
            case UNCONFIRMED -> of(news.outcome(), Outcome::unconfirmed);
            case MINUTES_LATE -> of(news.outcome(), Outcome::minutesLate);
            case LATE_PROBABILITY -> row.lateProbability();
            case DEST_LAT -> of(terms, known -> known.destination().lat());
            case DEST_LON -> of(terms, known -> known.destination().lon());
            case STOP_SEQUENCE -> of(terms, OrderTerms::sequence);
            case WINDOW_START -> row.stop().windowStart();
            case SERVICE_SECONDS -> of(terms, OrderTerms::serviceSeconds);
            case VEHICLE_TYPE -> of(terms, OrderTerms::vehicle);
            case ORDER_KEY -> of(terms, OrderTerms::orderKey);
            case LISTED_AT -> attempt.listedAt().equals(Instant.EPOCH) ? null : attempt.listedAt();
            case ATTEMPT -> attempt.number();
            case MODEL -> row.model();
            case ORDER_ID -> row.stop().orderId();
            case INCIDENT_ID, DELIVERIES, DISPATCHER, NOTE -> null;
            case SHIFT_START -> day.start();
            case SHIFT_END -> day.end();
            case BREAK_START -> day.breakStart();
            case BREAK_SECONDS -> of(day.breakTime(), Duration::toSeconds);
            case FIRST_PROMISED_ETA -> attempt.firstPromise();
            case CLOSED_AT -> of(news.ending(), Ending::at);
            case EVIDENCE -> of(news.outcome(), Outcome::evidence);
            case PICKUP_WAIT_MINUTES ->
                of(
                        news.ending(),
                        ending -> ending.pickupWait().isZero()
                                ? null
                                : ending.pickupWait().toMinutes());
        };
    }

    private static <T> @Nullable Object of(@Nullable T whole, Function<T, @Nullable Object> part) {
        return whole == null ? null : part.apply(whole);
    }
}
