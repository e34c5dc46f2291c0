package couriereta.replay.accuracy;

import static couriereta.lambda.firehose.HistoryColumn.DELIVERY_ID;
import static couriereta.lambda.firehose.HistoryColumn.DRIVER_ID;
import static couriereta.lambda.firehose.HistoryColumn.EVENT_TIME;
import static couriereta.lambda.firehose.HistoryColumn.LAT;
import static couriereta.lambda.firehose.HistoryColumn.LON;
import static couriereta.lambda.firehose.HistoryColumn.RECEIVED_AT;
import static couriereta.lambda.firehose.HistoryColumn.SPEED_KMH;
import static java.util.stream.Collectors.joining;

import couriereta.fix.Fix;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Schema;
import couriereta.geo.Position;
import couriereta.lambda.firehose.HistoryColumn;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the history back as fixes, in order of receipt. */
final class ParquetHistory {
    private static final List<HistoryColumn> REQUIRED = List.of(RECEIVED_AT, EVENT_TIME, DRIVER_ID, LAT, LON);
    private static final String QUERY = "SELECT "
            + Stream.concat(REQUIRED.stream(), Stream.of(DELIVERY_ID, SPEED_KMH))
                    .map(ParquetHistory::selection)
                    .collect(joining(", "))
            + " FROM read_parquet(?, union_by_name = true, hive_partitioning = false) WHERE "
            + REQUIRED.stream().map(column -> column.label() + " IS NOT NULL").collect(joining(" AND "))
            + " ORDER BY ALL";

    private ParquetHistory() {}

    static boolean isAt(Path path) {
        return Files.isDirectory(path) || isParquet(path);
    }

    static void read(Path path, Consumer<Fix> sink) {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("jdbc_stream_results", "true");
        Object[] files = filesAt(path);
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", options);
                PreparedStatement query = duckDb.prepareStatement(QUERY)) {
            query.setObject(1, duckDb.createArrayOf("VARCHAR", files));
            try (ResultSet rows = query.executeQuery()) {
                // Each row gets its own offset, so a fix that a retry archived twice is a duplicate.
                for (long offset = 0; rows.next(); offset++) {
                    sink.accept(fix(rows, offset));
                }
            }
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new UsageException(path + ": cannot read it as the history: " + cause, e);
        }
    }

    private static Object[] filesAt(Path path) {
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            // DuckDB takes each name for a pattern.
            Object[] files = tree.filter(file -> Files.isRegularFile(file) && isParquet(file))
                    .map(file -> file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"))
                    .toArray();
            if (files.length == 0) {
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
        return column.type() == HistoryColumn.Type.TIMESTAMP ? "epoch_ms(" + name + ") AS " + name : name;
    }

    private static Fix fix(ResultSet row, long offset) throws SQLException {
        Instant receivedAt = Instant.ofEpochMilli(row.getLong(RECEIVED_AT.label()));
        return new Fix(
                new Receipt("", new RecordPosition(0, offset, 0), receivedAt, receivedAt, ByteBuffer.allocate(0)),
                Schema.V1,
                row.getString(DRIVER_ID.label()),
                row.getString(DELIVERY_ID.label()),
                Instant.ofEpochMilli(row.getLong(EVENT_TIME.label())),
                new Position(row.getDouble(LAT.label()), row.getDouble(LON.label())),
                row.getObject(SPEED_KMH.label()) instanceof Number kmh ? kmh.doubleValue() : null,
                null,
                null,
                null);
    }
}
