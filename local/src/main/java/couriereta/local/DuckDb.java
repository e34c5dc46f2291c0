package couriereta.local;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collection;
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
        options.setProperty("jdbc_stream_results", "true");
        options.setProperty("memory_limit", memoryMb + "MB");
        options.setProperty("threads", Integer.toString(Math.max(1, memoryMb / MB_PER_THREAD)));
        options.setProperty("temp_directory", spill.toString());
        return DriverManager.getConnection("jdbc:duckdb:", options);
    }

    /** These files as a list in SQL. DuckDB takes each name for a pattern. */
    public static String listOf(Collection<Path> files) {
        return files.stream()
                .map(file -> literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
