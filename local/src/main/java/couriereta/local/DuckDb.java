package couriereta.local;

import couriereta.lambda.firehose.ParquetTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** The embedded database that reads and writes Parquet, and sorts what is too large for the heap. */
public final class DuckDb {
    /** Each thread needs about this much to be able to spill. */
    private static final int MB_PER_THREAD = 256;

    private DuckDb() {}

    /** Beyond this much memory it works in the folder {@code spill}, which it makes when needed and removes on closing. */
    public static Connection connect(int memoryMb, Path spill) throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false"); // JSON and Parquet are built in.
        // The files are local, and a cache would take memory from the sorts.
        options.setProperty("enable_external_file_cache", "false");
        options.setProperty("jdbc_stream_results", "true");
        options.setProperty("memory_limit", memoryMb + "MB");
        options.setProperty("threads", Integer.toString(Math.max(1, memoryMb / MB_PER_THREAD)));
        options.setProperty("temp_directory", spill.toString());
        return DriverManager.getConnection("jdbc:duckdb:", options);
    }

    /** Parquet files as a table in SQL, with their own columns and no other. */
    public static String parquet(Collection<Path> files) {
        return read("read_parquet", files, "union_by_name = true");
    }

    /**
     * The table's files, with the day that each one's own folder names as the partition column. As in Athena, a column is null
     * in files that were written before it was added. Only the first must be there, so that other tables' files are an error.
     */
    public static String parquetByDay(ParquetTable table, Collection<Path> files) {
        String nulls = table.columns().stream()
                .skip(1)
                .map(column -> "NULL::" + column.type().label() + " AS " + column.label())
                .collect(Collectors.joining(", "));
        return """
                (SELECT COLUMNS(lambda name: name NOT IN ('source_file', '%1$s')),
                    CAST(regexp_extract(source_file, '/%1$s=([^/]+)/[^/]+$', 1) AS DATE) AS %1$s
                FROM %2$s
                UNION ALL BY NAME SELECT %3$s WHERE false)""".formatted(
                        table.partitionKey(),
                        read("read_parquet", files, "union_by_name = true, filename = 'source_file'"),
                        nulls);
    }

    /** A file of JSON objects as a table in SQL. {@code columns} are pairs such as {@code lat: 'DOUBLE'}. */
    static String json(Path file, String columns) {
        return read("read_json", List.of(file), "format = 'unstructured', columns = {" + columns + "}");
    }

    /** Left to itself, DuckDB takes any folder in the path that is named like {@code zone=south} for a column's value. */
    private static String read(String function, Collection<Path> files, String options) {
        return function + "(" + listOf(files) + ", hive_partitioning = false, " + options + ")";
    }

    /** DuckDB takes each name for a pattern. */
    private static String listOf(Collection<Path> files) {
        return files.stream()
                .map(file -> literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
