package couriereta.replay;

import couriereta.lambda.firehose.ParquetTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Reads what a replay left in a folder. */
final class Results {
    private Results() {}

    /** Of everything in it, hidden or not. A folder's is 0. */
    static Map<Path, Long> checksums(Path out) throws IOException {
        Map<Path, Long> sums = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(out)) {
            for (Path path : tree.toList()) {
                CRC32 sum = new CRC32();
                sum.update(Files.isDirectory(path) ? new byte[0] : Files.readAllBytes(path));
                sums.put(out.relativize(path), sum.getValue());
            }
        }
        return sums;
    }

    /** Each row with all its columns, in no order that means anything. */
    static List<String> rowsOf(ParquetTable table, Path out) throws SQLException {
        List<String> fixes = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet rows = duckDb.createStatement()
                        .executeQuery("SELECT CAST(h AS text) FROM '" + out + "/" + table.label()
                                + "/*/*.parquet' h ORDER BY 1")) {
            while (rows.next()) {
                fixes.add(rows.getString(1));
            }
        }
        return fixes;
    }
}
