package couriereta.cli.operate;

import couriereta.local.DuckDb;
import couriereta.local.ScratchFolder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A DuckDB of one command's own, for the archive's Parquet files. */
final class ArchiveDatabase implements AutoCloseable {
    private static final int MEMORY_MB = 512;

    interface RowVisitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final Connection duckDb;

    ArchiveDatabase(ScratchFolder scratch) throws SQLException {
        duckDb = DuckDb.connect(MEMORY_MB, scratch.resolve("spill"));
    }

    void run(String statement) throws SQLException {
        try (Statement running = duckDb.createStatement()) {
            running.execute(statement);
        }
    }

    void forEach(String query, RowVisitor visitor) throws SQLException {
        try (Statement running = duckDb.createStatement();
                ResultSet rows = running.executeQuery(query)) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
