package couriereta.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.firehose.TimelineColumn;
import couriereta.local.LocalArchive;
import couriereta.text.Labelled;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * A timeline written row by row, for cases that need exact times. Columns are given as {@code name=value}, and a time as {@code
 * 12:30} or {@code 12:30:15} in UTC on 5 May 2026, where the hours go on counting into the next days.
 */
public final class TimelineRows {
    private static final Instant MIDNIGHT = Instant.parse("2026-05-05T00:00:00Z");

    private final List<byte[]> rows = new ArrayList<>();
    private ObjectNode delivery = JsonNodeFactory.instance.objectNode();

    /** One of each way in which a delivery can end, come back or be corrected. Each is its own client. */
    public static TimelineRows ofEveryEnding() {
        TimelineRows rows = new TimelineRows();
        rows.delivery("failed").finish("11:00", "outcome=failed evidence=status");
        rows.delivery("cancelled").finish("11:00", "outcome=cancelled evidence=status");
        rows.delivery("unknown").finish("11:00", "outcome=unknown evidence=none");
        rows.delivery("stated")
                .finish("12:01", "outcome=on_time evidence=completed_at unconfirmed=true closed_at=11:59");
        rows.delivery("retried")
                .finish("11:00", "outcome=failed evidence=status")
                .set("attempt=2 revised_at=11:30 first_promised_eta=12:00 promised_eta=13:00")
                .event("eta_changed", "11:31", "estimated_arrival=13:05")
                .finish("13:12", "outcome=late minutes_late=10 arrived_at=13:10 cause=later_attempt");
        rows.delivery("reopened")
                .finish("11:00", "outcome=failed evidence=status")
                .set("attempt=2 revised_at=11:30")
                .event("eta_changed", "11:31", "estimated_arrival=11:50");
        rows.delivery("moved")
                .event("arrived", "11:00", "arrived_at=11:00")
                .set("attempt=2 revised_at=11:30 first_promised_eta=12:00 promised_eta=14:00")
                .finish("13:02", "outcome=on_time arrived_at=13:00");
        rows.delivery("corrected")
                .set("promised_eta=23:50")
                .finish("23:58", "outcome=late minutes_late=8 evidence=noticed unconfirmed=true cause=signal_lost")
                .finish("24:20", "outcome=on_time arrived_at=23:45 closed_at=23:58");
        rows.delivery("raced")
                .finish("11:00", "outcome=on_time arrived_at=10:55")
                .event("departed", "11:01", "arrived_at=10:55 departed_at=10:59");
        rows.delivery("withdrawn")
                .event("arrived", "10:31", "arrived_at=10:30")
                .event("eta_changed", "10:42", "estimated_arrival=12:20")
                .event("arrived", "12:21", "arrived_at=12:20")
                .finish("12:25", "outcome=late minutes_late=20 arrived_at=12:20 cause=queued");
        rows.delivery("reused")
                .event("risk_changed", "11:00", "risk_level=high cause=distance")
                .finish("12:10", "outcome=late minutes_late=5 arrived_at=12:05 risk_level=high cause=distance")
                .set("listed_at=18:00 revised_at=18:00 promised_eta=19:00")
                .finish("19:10", "outcome=late minutes_late=7 arrived_at=19:07 risk_level=high cause=standing");
        rows.delivery("kitchen")
                .set("delivery_id=fetch stop_type=pickup order_key=k promised_eta=11:10")
                .finish("11:31", "outcome=on_time arrived_at=11:05 departed_at=11:30");
        rows.delivery("kitchen")
                .set("order_key=k")
                .finish(
                        "12:15",
                        "outcome=late minutes_late=12 arrived_at=12:12 cause=pickup_wait pickup_wait_minutes=22");
        rows.delivery("tokyo")
                .set("time_zone=Asia/Tokyo promised_eta=16:00")
                .finish("15:30", "outcome=on_time arrived_at=15:25");

        // These must change no count.
        rows.incident("other", "d", "opened", "11:00", "failed", "never-heard-of")
                .incident("other", "d", "closed", "11:10");

        // As release 0.2.0 wrote them.
        String old = "listed_at= attempt=";
        String late = "outcome=late minutes_late=5 arrived_at=12:05 risk_level=high evidence= closed_at=";
        rows.delivery("old-reused")
                .set(old)
                .event("risk_changed", "11:00", "risk_level=high cause=distance")
                .finish("12:10", late)
                .set("revised_at=14:10:01 promised_eta=15:00")
                .finish("15:10", late + " arrived_at=15:05");
        rows.delivery("old-returned")
                .set(old)
                .finish("12:10", late)
                .set("revised_at=14:10 promised_eta=15:00")
                .finish("14:50", "outcome=on_time arrived_at=14:45 evidence= closed_at=");
        rows.delivery("upgraded")
                .set(old)
                .event("risk_changed", "11:00", "risk_level=high cause=distance")
                .set("attempt=1")
                .finish("12:10", "outcome=late minutes_late=5 arrived_at=12:05 risk_level=high cause=distance")
                .set("listed_at=15:00 revised_at=15:00 promised_eta=16:00")
                .finish("15:50", "outcome=on_time arrived_at=15:45");
        rows.delivery("upgraded-returned")
                .set(old)
                .finish("12:10", late)
                .set("attempt=1 listed_at=12:30 revised_at=12:30 promised_eta=13:00")
                .finish("12:50", "outcome=on_time arrived_at=12:45");
        return rows;
    }

    /** The next rows are of this delivery, which is listed at 10:00 and promised for 12:00. */
    public TimelineRows delivery(String id) {
        delivery = JsonNodeFactory.instance.objectNode().put("delivery_id", id).put("client_b2b", id);
        return set("driver_id=c assigned=true zone=north stop_type=dropoff time_zone=UTC risk_level=ok signal=live"
                + " listed_at=10:00 revised_at=10:00 promised_eta=12:00 attempt=1");
    }

    /** For the delivery's next rows. An empty value is null. */
    public TimelineRows set(String columns) {
        put(columns, delivery);
        return this;
    }

    public TimelineRows finish(String time, String columns) {
        return event(
                "finished", time, "closed_at=" + time + " evidence=stay unconfirmed=false minutes_late=0 " + columns);
    }

    public TimelineRows event(String type, String time, String columns) {
        ObjectNode row = delivery.deepCopy()
                .put("event_id", "event-" + rows.size())
                .put("event_date", LocalDate.ofInstant(at(time), ZoneOffset.UTC).toString());
        put("type=" + type + " event_at=" + time + " " + columns, row);
        rows.add((row + "\n").getBytes(UTF_8));
        return this;
    }

    /** An event of an incident whose courier is standing still. */
    public TimelineRows incident(String id, String courier, String change, String time, String... deliveries) {
        return incidentOf("standing", id, courier, change, time, deliveries);
    }

    public TimelineRows incidentOf(
            String cause, String id, String courier, String change, String time, String... deliveries) {
        ObjectNode stop = delivery;
        delivery = JsonNodeFactory.instance.objectNode();
        ArrayNode ids = delivery.arrayNode();
        List.of(deliveries).forEach(ids::add);
        delivery.put("deliveries", ids.toString());
        event(
                "incident_" + change,
                time,
                "incident_id=%s driver_id=%s zone=north time_zone=UTC risk_level=%s cause=%s"
                        .formatted(id, courier, change.equals("worsened") ? "critical" : "high", cause));
        delivery = stop;
        return this;
    }

    /** What Eva did about an incident. */
    public TimelineRows action(String id, String courier, String deed, String time, String columns) {
        ObjectNode stop = delivery;
        delivery = JsonNodeFactory.instance.objectNode();
        event(
                "incident_" + deed,
                time,
                "incident_id=%s driver_id=%s dispatcher=Eva %s"
                        .formatted(id, courier, columns)
                        .strip());
        delivery = stop;
        return this;
    }

    /** Each row twice, in files of their own, as after a retry. */
    public LocalArchive writeTo(Path folder) throws IOException {
        return writeTo(folder, 2);
    }

    public LocalArchive writeTo(Path folder, int copies) throws IOException {
        LocalArchive archive = new LocalArchive(folder, folder);
        for (int copy = 0; copy < copies; copy++) {
            archive.timeline().append(rows);
            archive.flush();
        }
        return archive;
    }

    private static void put(String columns, ObjectNode row) {
        for (String column : columns.split(" ", -1)) {
            String name = column.substring(0, column.indexOf('='));
            String value = column.substring(name.length() + 1);
            if (value.isEmpty()) {
                row.remove(name);
            } else if (Labelled.parse(TimelineColumn.class, name).type() == TimelineColumn.Type.TIMESTAMP) {
                row.put(name, at(value).toEpochMilli());
            } else {
                row.put(name, value);
            }
        }
    }

    private static Instant at(String time) {
        String[] parts = (time + ":0").split(":", -1);
        return MIDNIGHT.plus(Duration.parse("PT%sH%sM%sS".formatted(parts[0], parts[1], parts[2])));
    }
}
