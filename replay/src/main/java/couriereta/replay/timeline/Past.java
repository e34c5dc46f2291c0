package couriereta.replay.timeline;

import static couriereta.lambda.firehose.TimelineColumn.DEST_LAT;
import static couriereta.lambda.firehose.TimelineColumn.DEST_LON;
import static couriereta.lambda.firehose.TimelineColumn.ORDER_KEY;
import static couriereta.lambda.firehose.TimelineColumn.SERVICE_SECONDS;
import static couriereta.lambda.firehose.TimelineColumn.STOP_SEQUENCE;
import static couriereta.lambda.firehose.TimelineColumn.VEHICLE_TYPE;
import static couriereta.lambda.firehose.TimelineColumn.WINDOW_START;

import couriereta.geo.Position;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.DuckDb;
import couriereta.notify.EventType;
import couriereta.replay.archive.StoredArchive;
import couriereta.replay.files.DeliverySpan;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.Vehicle;
import couriereta.settings.UsageException;
import couriereta.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fleet's orders table as it was, put together again from the timeline, with the fixes that go with it.
 *
 * @param madeAt the arrival, for the last span of each delivery that the courier was seen to reach
 * @param note how it was put together, for people
 */
public record Past(List<DeliverySpan> spans, Map<DeliverySpan, Instant> madeAt, String note) {
    /** About a minute's replay. */
    public static final long MOST_FIXES = 1_500_000;

    /** A delivery whose end the timeline lacks is taken to have stayed this long after its last news. */
    private static final Duration UNFINISHED = Duration.ofHours(2);

    /** Whole days of a courier are kept or left out, so that routes and habits stay whole. */
    private static final String SAMPLED =
            "CREATE MACRO sampled(courier, day) AS hash(regexp_replace(lower(courier), '\\.0+$', ''), day) % 1000000 < ";

    /**
     * One event for each revision of a delivery, and its ends. One that ends without an arrival was made if the courier
     * had a fix within about 300 m in that five minutes or the five before, and else was cancelled.
     */
    private static final String VERSIONS = """
      WITH versions AS (
        FROM events
        WHERE dest_lat IS NOT NULL AND delivery_id IN (SELECT delivery_id FROM events WHERE sampled(driver_id, event_date))
        QUALIFY row_number() OVER (PARTITION BY delivery_id, revised_at ORDER BY type = 'finished' DESC, event_at DESC) = 1
      ), passed AS (
        SELECT DISTINCT event_id
        FROM (SELECT *, epoch_ms(event_at) // 300000 - unnest([0, 1]) AS slot FROM versions WHERE unconfirmed) finish
        JOIN %s fix ON lower(fix.driver_id) = lower(finish.driver_id) AND epoch_ms(fix.event_time) // 300000 = slot
        WHERE abs(fix.lat - dest_lat) < 0.003 AND abs(fix.lon - dest_lon) * cos(radians(dest_lat)) < 0.003
      )
      SELECT *, event_id IN (FROM passed) AS passed FROM versions ORDER BY delivery_id, revised_at
      """;

    /** {@code madeAt} is null unless this is the end of a delivery that was made. */
    private record Version(
            Delivery delivery,
            Instant since,
            Instant toldAt,
            boolean finished,
            @Nullable Instant madeAt) {}

    /** Writes about {@code mostFixes} fixes of these days, or all if there are fewer, to the Parquet file {@code fixes}. */
    public static Past read(StoredArchive archive, NavigableSet<LocalDate> days, long mostFixes, Path fixes)
            throws IOException {
        List<Path> history = archive.fetch(ParquetTable.HISTORY, days.first(), days.last());
        String period = days.first() + " to " + days.last();
        if (history.isEmpty()) {
            throw new UsageException(archive.name() + " has no history from " + period);
        }
        String source = DuckDb.parquetByDay(ParquetTable.HISTORY, history);
        try (Timeline timeline = new Timeline(archive)) {
            timeline.load(days.first(), days.last());
            long count = timeline.query("SELECT count(*) FROM " + source, row -> row.getLong(1))
                    .get(0);
            double share = Math.min(1, (double) mostFixes / count);
            timeline.execute(SAMPLED + Math.round(share * 1_000_000));
            timeline.execute("COPY (FROM " + source + " WHERE sampled(driver_id, " + ParquetTable.HISTORY.partitionKey()
                    + ")) TO " + DuckDb.literal(fixes.toString()) + " (FORMAT parquet)");
            return of(
                    timeline.query(VERSIONS.formatted(DuckDb.parquet(List.of(fixes))), Past::version),
                    "From " + period
                            + (share < 1
                                    ? ", a sample of " + Numbers.fixed(share * 100, 1) + "% of the couriers' days"
                                    : ""));
        }
    }

    private static Past of(List<Version> versions, String origin) {
        List<DeliverySpan> spans = new ArrayList<>();
        Map<DeliverySpan, Instant> madeAt = new HashMap<>();
        int unreached = 0;
        for (int at = 0; at < versions.size(); at++) {
            Version version = versions.get(at);
            Version next = at + 1 < versions.size()
                            && versions.get(at + 1)
                                    .delivery()
                                    .id()
                                    .equals(version.delivery().id())
                    ? versions.get(at + 1)
                    : null;
            Instant end =
                    version.finished() ? version.toldAt() : version.toldAt().plus(UNFINISHED);
            if (next != null && (!version.finished() || next.since().isBefore(end))) {
                end = next.since();
            }
            DeliverySpan span = new DeliverySpan(version.delivery(), version.since(), end);
            if (end.isAfter(version.since())) {
                spans.add(span);
                Optional.ofNullable(version.madeAt()).ifPresent(time -> madeAt.put(span, time));
                unreached += version.finished() && version.madeAt() == null ? 1 : 0;
            }
        }
        return new Past(
                spans,
                madeAt,
                "%s: %d deliveries were made, and %d more ended with no courier near the door."
                        .formatted(origin, madeAt.size(), unreached));
    }

    private static Version version(ResultSet row) throws SQLException {
        Event event = Event.read(row);
        Double sequence = Timeline.number(row, STOP_SEQUENCE.label());
        Double serviceSeconds = Timeline.number(row, SERVICE_SECONDS.label());
        Delivery delivery = new Delivery(
                        event.deliveryId(),
                        new Position(row.getDouble(DEST_LAT.label()), row.getDouble(DEST_LON.label())),
                        event.promise(),
                        event.zone(),
                        event.client(),
                        event.assigned() ? event.courierId() : null,
                        sequence == null ? null : sequence.intValue())
                .withDetails(new StopDetails(
                        event.stopType(),
                        row.getString(ORDER_KEY.label()),
                        Event.time(row, WINDOW_START),
                        serviceSeconds == null ? null : Duration.ofSeconds(serviceSeconds.longValue()),
                        Event.label(row, VEHICLE_TYPE, Vehicle.class),
                        event.timeZone()));
        boolean finished = event.type() == EventType.FINISHED;
        Instant closedAt = row.getBoolean("passed") ? event.at() : null;
        return new Version(
                delivery,
                event.revisedAt(),
                event.at(),
                finished,
                finished && event.arrivedAt() != null ? event.arrivedAt() : closedAt);
    }
}
