package couriereta.reports;

import couriereta.archive.StoredArchive;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.DuckDb;
import couriereta.local.ScratchFolder;
import couriereta.recording.FullDisk;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some days of the timeline, as views of a database: {@code timeline} has every row, and {@code events} those of deliveries.
 * Delivery is at least once, so both have repeats.
 */
final class Timeline implements AutoCloseable {
    private static final int MEMORY_MB = 512;

    /** Makes a value of the current row. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Takes values as they are read. */
    interface Sink<T> {
        void accept(T value) throws IOException;
    }

    private final StoredArchive archive;
    private final ScratchFolder scratch;
    private final Connection duckDb;

    Timeline(StoredArchive archive) throws IOException {
        this.archive = archive;
        scratch = new ScratchFolder();
        try {
            duckDb = DuckDb.connect(MEMORY_MB, scratch.resolve("spill"));
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    /** From now on the views hold these days, of which at least one must have files. */
    void load(LocalDate first, LocalDate last) {
        execute("CREATE OR REPLACE VIEW timeline AS FROM "
                + DuckDb.parquetByDay(ParquetTable.TIMELINE, archive.fetch(ParquetTable.TIMELINE, first, last)));
        execute("CREATE OR REPLACE VIEW events AS FROM timeline WHERE delivery_id IS NOT NULL");
    }

    void execute(String sql, Object... parameters) {
        try (PreparedStatement statement = duckDb.prepareStatement(sql)) {
            bind(parameters, statement).execute();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) {
        try (PreparedStatement statement = duckDb.prepareStatement(sql)) {
            List<T> values = new ArrayList<>();
            try (ResultSet rows = bind(parameters, statement).executeQuery()) {
                while (rows.next()) {
                    values.add(reader.read(rows));
                }
            }
            return values;
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** For more rows than the heap holds. */
    <T> void forEach(String sql, RowReader<T> reader, Sink<T> sink) throws IOException {
        try (PreparedStatement statement = duckDb.prepareStatement(sql);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                sink.accept(reader.read(rows));
            }
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private static PreparedStatement bind(Object[] parameters, PreparedStatement statement) throws SQLException {
        for (int at = 0; at < parameters.length; at++) {
            statement.setObject(at + 1, parameters[at]);
        }
        return statement;
    }

    static List<Object> values(ResultSet row) throws SQLException {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(row.getObject(column));
        }
        return values;
    }

    static @Nullable Double number(ResultSet row, String column) throws SQLException {
        return row.getObject(column) instanceof Number number ? Double.valueOf(number.doubleValue()) : null;
    }

    private RuntimeException unreadable(SQLException failure) {
        return FullDisk.explainQuery(failure, archive.name() + ": cannot read it as the timeline");
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            duckDb.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
