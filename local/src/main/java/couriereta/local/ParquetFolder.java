package couriereta.local;

import couriereta.lambda.firehose.Column;
import couriereta.lambda.firehose.ParquetTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Firehose makes of one table's records: Parquet files, in a folder for each day. */
public final class ParquetFolder {
    private static final long BUFFER_BYTES = 64 << 20;
    private static final int MEMORY_MB = 1024;

    private final ParquetTable table;
    private final Path folder;
    private final Path buffer;

    /** The records wait in {@code scratch} until they are turned into Parquet. */
    ParquetFolder(ParquetTable table, Path archive, Path scratch) throws IOException {
        this.table = table;
        folder = Files.createDirectories(archive.resolve(table.label()));
        buffer = scratch.resolve(table.label() + ".json");
    }

    /** The files that this class has made for a table, in an archive's folder. */
    public static List<Path> filesIn(Path archive, ParquetTable table) throws IOException {
        Path folder = archive.resolve(table.label());
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        String ours = table.partitionKey() + "=[^/]+/" + prefixOf(table) + "[0-9a-f-]{36}\\.parquet";
        try (Stream<Path> files = Files.walk(folder, 2)) {
            return files.filter(file -> folder.relativize(file).toString().matches(ours))
                    .toList();
        }
    }

    private static String prefixOf(ParquetTable table) {
        return table == ParquetTable.HISTORY ? "fixes-" : "events-";
    }

    public synchronized void append(List<byte[]> records) {
        if (records.isEmpty()) {
            return;
        }
        LocalArchive.append(buffer, records);
        if (buffer.toFile().length() >= BUFFER_BYTES) {
            flush();
        }
    }

    /** Turns what is still buffered into Parquet. A record that does not fit the schema fails it. */
    synchronized void flush() {
        if (!Files.exists(buffer)) {
            return;
        }
        String key = table.partitionKey();
        String copy = "COPY (SELECT " + columns(ParquetFolder::conversion) + ", " + key
                + " FROM " + DuckDb.json(buffer, columns(ParquetFolder::declaration) + ", " + key + ": 'DATE'")
                + ") TO "
                + DuckDb.literal(folder.toString())
                + " (FORMAT parquet, PARTITION_BY (" + key + "), APPEND, FILENAME_PATTERN '" + prefixOf(table)
                + "{uuid}')";
        try (Connection duckDb = connect();
                Statement statement = duckDb.createStatement()) {
            statement.execute(copy);
            Files.delete(buffer);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("cannot write the " + table.label() + ": " + e.getMessage(), e);
        }
    }

    /** Flushes, and runs DuckDB SQL on a view with the table's name. With no records yet there are no rows. */
    public synchronized List<List<Object>> query(String sql) {
        flush();
        try (Connection duckDb = connect();
                Statement statement = duckDb.createStatement()) {
            List<Path> files = filesIn(folder.resolveSibling(""), table);
            List<List<Object>> rows = new ArrayList<>();
            if (files.isEmpty()) {
                return rows;
            }
            statement.execute("CREATE VIEW " + table.label() + " AS FROM " + DuckDb.parquetByDay(table, files));
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    List<Object> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getObject(column));
                    }
                    rows.add(row);
                }
                return rows;
            }
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("cannot query the " + table.label(), e);
        }
    }

    private Connection connect() throws SQLException {
        return DuckDb.connect(MEMORY_MB, Path.of(buffer + ".spill"));
    }

    private String columns(Function<Column, String> toSql) {
        return table.columns().stream().map(toSql).collect(Collectors.joining(", "));
    }

    /** DuckDB knows Glue's type names. */
    private static String declaration(Column column) {
        Column.Type type = column.type() == Column.Type.TIMESTAMP ? Column.Type.BIGINT : column.type();
        return column.label() + ": '" + type.label() + "'";
    }

    private static String conversion(Column column) {
        return column.type() == Column.Type.TIMESTAMP
                ? "epoch_ms(" + column.label() + ") AS " + column.label()
                : column.label();
    }
}
