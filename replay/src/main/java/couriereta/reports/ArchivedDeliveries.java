package couriereta.reports;

import static couriereta.lambda.firehose.TimelineColumn.DEST_LAT;
import static couriereta.lambda.firehose.TimelineColumn.DEST_LON;
import static couriereta.lambda.firehose.TimelineColumn.ORDER_KEY;
import static couriereta.lambda.firehose.TimelineColumn.SERVICE_SECONDS;
import static couriereta.lambda.firehose.TimelineColumn.STOP_SEQUENCE;
import static couriereta.lambda.firehose.TimelineColumn.VEHICLE_TYPE;
import static couriereta.lambda.firehose.TimelineColumn.WINDOW_START;

import couriereta.archive.StoredArchive;
import couriereta.geo.Position;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.lambda.firehose.TimelineColumn;
import couriereta.local.DuckDb;
import couriereta.notify.Outcome;
import couriereta.recording.DeliverySpan;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import couriereta.settings.UsageException;
import couriereta.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A fleet's orders table as it was, put together again from the timeline, with the fixes that go with it.
 *
 * @param verdicts by the last span of each delivery that finished
 * @param note how it was put together, for people
 */
public record ArchivedDeliveries(List<DeliverySpan> spans, Map<DeliverySpan, Verdict> verdicts, String note) {
    /** About a minute's replay. */
    public static final long MOST_FIXES = 1_500_000;

    /** A delivery whose end the timeline lacks is taken to have stayed this long after its last news. */
    private static final Duration UNFINISHED = Duration.ofHours(2);

    /** Whole days of a courier are kept or left out, so that routes and habits stay whole. */
    private static final String SAMPLED =
            "CREATE MACRO sampled(courier, day) AS hash(regexp_replace(lower(courier), '\\.0+$', ''), day) % 1000000 < ";

    /**
     * One event for each revision of a delivery, and its ends. Release 0.2.0, whose rows have no {@code closed_at}, took every
     * end for a delivery. One of those without an arrival is {@code unseen} unless the courier had a fix within about 300 m
     * in that five minutes or the five before.
     */
    private static final String VERSIONS = """
      WITH versions AS (
        SELECT *, CASE WHEN attempt > 1 THEN min(event_at) OVER (PARTITION BY delivery_id, listed_at, attempt) END AS attempt_since
        FROM events
        WHERE dest_lat IS NOT NULL AND delivery_id IN (SELECT delivery_id FROM events WHERE sampled(driver_id, event_date))
        QUALIFY row_number() OVER (PARTITION BY delivery_id, revised_at ORDER BY type = 'finished' DESC, event_at DESC, event_id) = 1
      ), doubtful AS (
        FROM versions WHERE unconfirmed AND closed_at IS NULL
      ), passed AS (
        SELECT DISTINCT event_id
        FROM (SELECT *, epoch_ms(event_at) // 300000 - unnest([0, 1]) AS slot FROM doubtful) finish
        JOIN %s fix ON lower(fix.driver_id) = lower(finish.driver_id) AND epoch_ms(fix.event_time) // 300000 = slot
        WHERE abs(fix.lat - dest_lat) < 0.003 AND abs(fix.lon - dest_lon) * cos(radians(dest_lat)) < 0.003
      )
      SELECT *, event_id IN (SELECT event_id FROM doubtful EXCEPT FROM passed) AS unseen
      FROM versions ORDER BY delivery_id, revised_at
      """;

    /**
     * @param listedAt null if it is not known
     * @param until the closing if there is a {@code verdict}; else the latest that this version can have ended
     */
    private record Version(
            Delivery delivery,
            @Nullable Instant listedAt,
            Instant since,
            Instant until,
            @Nullable Verdict verdict) {
        Version startingAt(Instant start) {
            return new Version(delivery, listedAt, start, until, verdict);
        }

        boolean hasIdOf(Version other) {
            return delivery.id().equals(other.delivery.id());
        }

        boolean isOfSameDeliveryAs(Version other) {
            return hasIdOf(other) && Objects.equals(listedAt, other.listedAt);
        }
    }

    /** Writes about {@code mostFixes} fixes of these days, or all if there are fewer, to the Parquet file {@code fixes}. */
    public static ArchivedDeliveries read(
            StoredArchive archive, NavigableSet<LocalDate> days, long mostFixes, Path fixes) throws IOException {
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
                    timeline.query(VERSIONS.formatted(DuckDb.parquet(List.of(fixes))), ArchivedDeliveries::version),
                    "From " + period
                            + (share < 1
                                    ? ", a sample of " + Numbers.fixed(share * 100, 1) + "% of the couriers' days"
                                    : ""));
        }
    }

    private static ArchivedDeliveries of(List<Version> told, String origin) {
        List<Version> versions = withClosingsDatedBack(told);
        List<DeliverySpan> spans = new ArrayList<>();
        Map<DeliverySpan, Verdict> verdicts = new HashMap<>();
        for (int at = 0; at < versions.size(); at++) {
            Version version = versions.get(at);
            Version next =
                    at + 1 < versions.size() && versions.get(at + 1).hasIdOf(version) ? versions.get(at + 1) : null;
            boolean goesOn = next != null && next.isOfSameDeliveryAs(version);
            Instant end = version.until();
            if (next != null && (next.since().isBefore(end) || (goesOn && version.verdict() == null))) {
                end = next.since();
            }
            if (end.isAfter(version.since())) {
                DeliverySpan span = new DeliverySpan(version.delivery(), version.since(), end);
                spans.add(span);
                // One that was reopened counts by its last end. Without listed_at, the id may have been used again.
                if (version.verdict() != null && !(goesOn && version.listedAt() != null)) {
                    verdicts.put(span, version.verdict());
                }
            }
        }
        return new ArchivedDeliveries(spans, verdicts, origin + ".");
    }

    /** A closing is a revision of its own, made after the event. It stands for the version that it closed. */
    private static List<Version> withClosingsDatedBack(List<Version> told) {
        List<Version> versions = new ArrayList<>();
        for (Version version : told) {
            Version dated = version;
            while (dated.verdict() != null
                    && !dated.until().isAfter(dated.since())
                    && !versions.isEmpty()
                    && versions.get(versions.size() - 1).isOfSameDeliveryAs(version)) {
                dated = dated.startingAt(versions.remove(versions.size() - 1).since());
            }
            boolean isOnlyNews = dated.verdict() != null && !dated.until().isAfter(dated.since());
            versions.add(
                    isOnlyNews ? dated.startingAt(Objects.requireNonNullElse(dated.listedAt(), dated.since())) : dated);
        }
        return versions;
    }

    private static Version version(ResultSet row) throws SQLException {
        Event event = Event.read(row);
        Double sequence = Timeline.number(row, STOP_SEQUENCE.label());
        Double breakSeconds = Timeline.number(row, TimelineColumn.BREAK_SECONDS.label());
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
                        event.timeZone(),
                        new WorkingDay(
                                Event.time(row, TimelineColumn.SHIFT_START),
                                Event.time(row, TimelineColumn.SHIFT_END),
                                Event.time(row, TimelineColumn.BREAK_START),
                                breakSeconds == null ? null : Duration.ofSeconds(breakSeconds.longValue()))));
        Instant listedAt = Event.time(row, TimelineColumn.LISTED_AT);
        Outcome.Kind outcome = Event.label(row, TimelineColumn.OUTCOME, Outcome.Kind.class);
        if (outcome == null) {
            return new Version(delivery, listedAt, event.revisedAt(), event.at().plus(UNFINISHED), null);
        }
        Instant closedAt = Objects.requireNonNullElse(Event.time(row, TimelineColumn.CLOSED_AT), event.at());
        LocalDateTime attemptSince = row.getObject("attempt_since", LocalDateTime.class);
        Verdict verdict = new Verdict(
                row.getBoolean("unseen") ? Outcome.Kind.UNKNOWN : outcome,
                Objects.requireNonNullElse(event.arrivedAt(), closedAt),
                attemptSince == null ? Instant.MIN : attemptSince.toInstant(ZoneOffset.UTC),
                event.courierId());
        return new Version(delivery, listedAt, event.revisedAt(), closedAt, verdict);
    }
}
