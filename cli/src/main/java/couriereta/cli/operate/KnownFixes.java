package couriereta.cli.operate;

import couriereta.archive.ArchiveFiles;
import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.DuckDb;
import couriereta.route.Delivery;
import couriereta.text.Ids;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the archive says of the couriers at some time: their accepted fixes, and the stops that they had. */
final class KnownFixes {
    /** A delivery's time with one courier, in epoch milliseconds. */
    private record Duty(String deliveryId, long from, long until) {}

    /** A stop that is open on a day may have had its last event this many days before, or have its next after. */
    private static final int TIMELINE_DAYS = 1;

    private final ArchiveFiles archiveFiles;
    private final ArchiveDatabase sql;
    private final ZoneId zone;
    private final List<Delivery> openNow;
    private final Set<String> loaded = new HashSet<>();
    private final Map<String, List<Duty>> duties = new HashMap<>();

    /** {@code open} are the deliveries that are open now, of which the timeline may have nothing yet. */
    KnownFixes(ArchiveFiles archiveFiles, ArchiveDatabase sql, ZoneId zone, Collection<Delivery> open)
            throws SQLException {
        this.archiveFiles = archiveFiles;
        this.sql = sql;
        this.zone = zone;
        sql.run("CREATE TABLE fixes (driver_id VARCHAR, millis BIGINT, lat DOUBLE, lon DOUBLE)");
        sql.run("CREATE TABLE events (driver_id VARCHAR, delivery_id VARCHAR, revised BIGINT, millis BIGINT)");
        openNow = List.copyOf(open);
        readDuties();
    }

    /** The tracks of these fixes' couriers, from {@code margin} before the first to as long after the last, by folded id. */
    Map<String, NavigableMap<Instant, Position>> around(List<Fix> fixes, Duration margin) throws SQLException {
        Map<String, NavigableMap<Instant, Position>> tracks = new HashMap<>();
        fixes.forEach(fix -> tracks.putIfAbsent(Ids.fold(fix.courierId()), new TreeMap<>()));
        for (LocalDate day : fixes.stream()
                .map(fix -> LocalDate.ofInstant(fix.eventTime(), zone))
                .collect(Collectors.toSet())) {
            load(day);
        }
        LongSummaryStatistics times =
                fixes.stream().mapToLong(fix -> fix.eventTime().toEpochMilli()).summaryStatistics();
        sql.forEach(
                "FROM fixes WHERE millis BETWEEN " + (times.getMin() - margin.toMillis()) + " AND "
                        + (times.getMax() + margin.toMillis()),
                row -> {
                    NavigableMap<Instant, Position> track = tracks.get(Ids.fold(row.getString(1)));
                    if (track != null) {
                        track.put(
                                Instant.ofEpochMilli(row.getLong(2)), new Position(row.getDouble(3), row.getDouble(4)));
                    }
                });
        return tracks;
    }

    /** Of files that have just been added to the history, or would have been. */
    void add(Collection<Path> history) throws SQLException {
        sql.run("INSERT INTO fixes SELECT driver_id, epoch_ms(event_time), lat, lon FROM " + DuckDb.parquet(history)
                + " WHERE driver_id IS NOT NULL");
    }

    /** The open stop that the courier finished first; null if they had none. Call {@link #around} before. */
    @Nullable
    String stopOf(Fix fix) {
        long at = fix.receipt().receivedAt().toEpochMilli();
        return duties.getOrDefault(Ids.fold(fix.courierId()), List.of()).stream()
                .filter(duty -> duty.from() <= at && at <= duty.until())
                .min(Comparator.comparingLong(Duty::until).thenComparing(Duty::deliveryId))
                .map(Duty::deliveryId)
                .orElse(null);
    }

    private void load(LocalDate day) throws SQLException {
        List<Path> history = newFiles(ParquetTable.HISTORY, day);
        if (!history.isEmpty()) {
            add(history);
        }
        List<Path> timeline = day.minusDays(TIMELINE_DAYS)
                .datesUntil(day.plusDays(TIMELINE_DAYS + 1))
                .flatMap(near -> newFiles(ParquetTable.TIMELINE, near).stream())
                .toList();
        if (!timeline.isEmpty()) {
            String events = " FROM " + DuckDb.parquet(timeline) + " WHERE assigned AND ";
            sql.run("INSERT INTO events SELECT driver_id, delivery_id, epoch_ms(revised_at), epoch_ms(event_at)"
                    + events + "driver_id IS NOT NULL"
                    + " UNION ALL SELECT previous_driver_id, delivery_id, NULL, epoch_ms(event_at)" + events
                    + "previous_driver_id <> driver_id");
            readDuties();
        }
        archiveFiles.forgetFetched();
    }

    private void readDuties() throws SQLException {
        Map<List<String>, Duty> all = new HashMap<>();
        sql.forEach(
                "SELECT driver_id, delivery_id, min(revised), max(millis) FROM events GROUP BY ALL HAVING min(revised) IS NOT NULL",
                row -> all.put(
                        List.of(Ids.fold(row.getString(1)), row.getString(2)),
                        new Duty(row.getString(2), row.getLong(3), row.getLong(4))));
        for (Delivery open : openNow) {
            if (open.courierId() != null) {
                all.merge(
                        List.of(Ids.fold(open.courierId()), open.id()),
                        new Duty(open.id(), open.revision().toEpochMilli(), Long.MAX_VALUE),
                        (told, now) -> new Duty(now.deliveryId(), Math.min(told.from(), now.from()), now.until()));
            }
        }
        duties.clear();
        all.forEach((key, duty) ->
                duties.computeIfAbsent(key.get(0), courier -> new ArrayList<>()).add(duty));
    }

    private List<Path> newFiles(ParquetTable table, LocalDate day) {
        String folder = table.label() + "/" + table.partitionKey() + "=" + day + "/";
        return loaded.add(folder)
                ? archiveFiles.fetch(archiveFiles.list(folder).stream()
                        .filter(name -> name.endsWith(".parquet"))
                        .toList())
                : List.of();
    }
}
