package couriereta.training;

import static couriereta.lambda.firehose.HistoryColumn.DELIVERY_ID;
import static couriereta.lambda.firehose.HistoryColumn.DELIVERY_NAMED;
import static couriereta.lambda.firehose.HistoryColumn.DRIVER_ID;
import static couriereta.lambda.firehose.HistoryColumn.EVENT_TIME;
import static couriereta.lambda.firehose.HistoryColumn.LAT;
import static couriereta.lambda.firehose.HistoryColumn.LON;
import static couriereta.lambda.firehose.HistoryColumn.RECEIVED_AT;
import static couriereta.lambda.firehose.HistoryColumn.SPEED_KMH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.fix.Schema;
import couriereta.lambda.firehose.Column;
import couriereta.lambda.firehose.HistoryColumn;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.ArchiveLock;
import couriereta.local.DuckDb;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.recording.FullDisk;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads the history back as records of the topic, in order of receipt. */
final class ParquetHistory {
    private static final List<HistoryColumn> REQUIRED = List.of(RECEIVED_AT, EVENT_TIME, DRIVER_ID, LAT, LON);
    /** The files of release 0.1.0 lack a column. */
    private static final String SOURCE = " FROM (FROM %s"
            + " UNION ALL BY NAME SELECT true AS " + DELIVERY_NAMED.label() + " WHERE false) WHERE "
            + REQUIRED.stream().map(column -> column.label() + " IS NOT NULL").collect(joining(" AND "));

    private static final String FIXES = "SELECT "
            + Stream.concat(REQUIRED.stream(), Stream.of(DELIVERY_ID, SPEED_KMH))
                    .map(ParquetHistory::selection)
                    .collect(joining(", "))
            + SOURCE + " ORDER BY ALL";

    private static final Schema V1 = Mapping.V1.toSchema();

    /** The sort goes to disk beyond this. */
    private static final int SORT_MEMORY_MB = 512;

    /** The records can be read only during the call. */
    interface Reader {
        void read(Iterator<TopicRecord> records, long count);
    }

    private ParquetHistory() {}

    static boolean isAt(Path path) {
        return Files.isDirectory(path) || isParquet(path);
    }

    @SuppressWarnings("try") // the lock is only held
    static void read(Path path, Reader reader) {
        try (ArchiveLock lock = ArchiveLock.forReading(path)) {
            readFiles(path, reader);
        } catch (IOException e) {
            throw new UsageException("cannot read " + path + ": " + e, e);
        }
    }

    private static void readFiles(Path path, Reader reader) {
        String files = DuckDb.parquet(filesAt(path));
        try (ScratchFolder scratch = new ScratchFolder();
                Connection duckDb = DuckDb.connect(SORT_MEMORY_MB, scratch.resolve("spill"));
                PreparedStatement counting = duckDb.prepareStatement("SELECT count(*)" + SOURCE.formatted(files));
                PreparedStatement fixes = duckDb.prepareStatement(FIXES.formatted(files))) {
            long count = count(counting);
            try (ResultSet rows = fixes.executeQuery()) {
                // Each row gets its own offset, so a fix that a retry archived twice is a duplicate.
                reader.read(
                        LongStream.range(0, count)
                                .mapToObj(offset -> next(rows, offset, path))
                                .iterator(),
                        count);
            }
        } catch (SQLException e) {
            throw unreadable(path, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long count(PreparedStatement counting) throws SQLException {
        try (ResultSet result = counting.executeQuery()) {
            result.next();
            return result.getLong(1);
        }
    }

    private static RuntimeException unreadable(Path path, SQLException failure) {
        return FullDisk.explainQuery(failure, path + ": cannot read it as the history");
    }

    /** There is at least one. */
    static List<Path> filesAt(Path path) {
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = tree.filter(file -> Files.isRegularFile(file) && isParquet(file))
                    .toList();
            if (files.isEmpty()) {
                throw new UsageException(path + ": found no .parquet file in this folder");
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new UsageException("cannot read " + path + ": " + e, e);
        }
    }

    private static boolean isParquet(Path file) {
        return file.toString().endsWith(".parquet");
    }

    private static String selection(HistoryColumn column) {
        String name = column.label();
        if (column == DELIVERY_ID) {
            return "if(coalesce(%s, true), %s, NULL) AS %s".formatted(DELIVERY_NAMED.label(), name, name);
        }
        return column.type() == Column.Type.TIMESTAMP ? "epoch_ms(" + name + ") AS " + name : name;
    }

    private static TopicRecord next(ResultSet rows, long offset, Path path) {
        try {
            rows.next();
            ObjectNode fix = JsonNodeFactory.instance
                    .objectNode()
                    .put("timestamp", rows.getLong(EVENT_TIME.label()))
                    .put("driver_id", rows.getString(DRIVER_ID.label()))
                    .put("delivery_id", rows.getString(DELIVERY_ID.label()))
                    .put(V1.lat(), rows.getDouble(LAT.label()))
                    .put(V1.lon(), rows.getDouble(LON.label()));
            if (rows.getObject(SPEED_KMH.label()) instanceof Number kmh) {
                fix.put(V1.speed(), kmh.doubleValue());
            }
            Instant receivedAt = Instant.ofEpochMilli(rows.getLong(RECEIVED_AT.label()));
            return new TopicRecord(0, offset, receivedAt, fix.toString().getBytes(UTF_8));
        } catch (SQLException e) {
            throw unreadable(path, e);
        }
    }
}
