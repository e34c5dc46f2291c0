package couriereta.local;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;

import couriereta.lambda.firehose.HistoryColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;

/** What Firehose and S3 would keep: the history as Parquet by date, and the quarantine as lines of JSON. */
public final class LocalArchive {
    /** The names of the history's files start with this. */
    public static final String FILE_PREFIX = "fixes-";

    private static final long BUFFER_BYTES = 64 << 20;

    private final Path folder;
    private final Path buffer;

    /** The history waits in the file {@code buffer} until it is turned into Parquet. */
    public LocalArchive(Path folder, Path buffer) throws IOException {
        this.folder = folder.toAbsolutePath();
        this.buffer = buffer;
        Files.createDirectories(historyFolder());
        append(quarantineFile(), List.of());
    }

    public Path historyFolder() {
        return folder.resolve("history");
    }

    public Path quarantineFile() {
        return folder.resolve("quarantine.jsonl");
    }

    public synchronized void appendQuarantine(List<byte[]> records) {
        append(quarantineFile(), records);
    }

    public synchronized void appendHistory(List<byte[]> records) {
        if (records.isEmpty()) {
            return;
        }
        append(buffer, records);
        if (buffer.toFile().length() >= BUFFER_BYTES) {
            flush();
        }
    }

    /** Turns the history that is still buffered into Parquet. A record that does not fit the schema fails it. */
    public synchronized void flush() {
        if (!Files.exists(buffer)) {
            return;
        }
        String key = HistoryColumn.PARTITION_KEY;
        String copy = "COPY (SELECT " + columns(LocalArchive::conversion) + ", " + key
                + " FROM read_json(" + literal(buffer) + ", format = 'unstructured', columns = {"
                + columns(LocalArchive::declaration) + ", " + key + ": 'DATE'})) TO " + literal(historyFolder())
                + " (FORMAT parquet, PARTITION_BY (" + key + "), APPEND, FILENAME_PATTERN '" + FILE_PREFIX + "{uuid}')";
        try (Connection duckDb = connect();
                Statement statement = duckDb.createStatement()) {
            statement.execute(copy);
            Files.delete(buffer);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("cannot write the history", e);
        }
    }

    /** Flushes, and runs DuckDB SQL on the view {@code history}. With no history yet there are no rows. */
    public synchronized List<List<Object>> query(String sql) {
        flush();
        if (isEmpty()) {
            return List.of();
        }
        try (Connection duckDb = connect();
                Statement statement = duckDb.createStatement()) {
            statement.execute("CREATE VIEW history AS FROM read_parquet("
                    + literal(historyFolder().resolve("*/*.parquet")) + ", hive_partitioning = true)");
            try (ResultSet result = statement.executeQuery(sql)) {
                List<List<Object>> rows = new ArrayList<>();
                while (result.next()) {
                    List<Object> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getObject(column));
                    }
                    rows.add(row);
                }
                return rows;
            }
        } catch (SQLException e) {
            throw new IllegalStateException("cannot query the history", e);
        }
    }

    private boolean isEmpty() {
        try (Stream<Path> dates = Files.list(historyFolder())) {
            return dates.findAny().isEmpty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void append(Path file, List<byte[]> records) {
        try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
            for (byte[] record : records) {
                out.write(record);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Connection connect() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false"); // JSON and Parquet are built in.
        options.setProperty("temp_directory", buffer + ".spill");
        return DriverManager.getConnection("jdbc:duckdb:", options);
    }

    private static String columns(Function<HistoryColumn, String> toSql) {
        return Stream.of(HistoryColumn.values()).map(toSql).collect(joining(", "));
    }

    /** DuckDB knows Glue's type names. */
    private static String declaration(HistoryColumn column) {
        HistoryColumn.Type type = isTime(column) ? HistoryColumn.Type.BIGINT : column.type();
        return column.label() + ": '" + type.label() + "'";
    }

    private static String conversion(HistoryColumn column) {
        return isTime(column) ? "epoch_ms(" + column.label() + ") AS " + column.label() : column.label();
    }

    private static boolean isTime(HistoryColumn column) {
        return column.type() == HistoryColumn.Type.TIMESTAMP;
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
