package couriereta.replay.timeline;

import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.DuckDb;
import couriereta.local.ScratchFolder;
import couriereta.replay.archive.StoredArchive;
import couriereta.replay.files.FullDisk;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some days of the timeline, as the view {@code events} of a database. Delivery is at least once, so it has repeats. */
final class Timeline implements AutoCloseable {
    /** How long before a delivery's last day its events are looked for. */
    static final int LOOK_BACK_DAYS = 3;

    /**
     * Each finished delivery once, as it last finished, with how long before the promise the flag went up that was still up
     * at the end. One that came back with another promise is another attempt.
     */
    static final String FINISHED = """
            SELECT finish.*, CASE WHEN finish.risk_level <> 'ok'
                THEN (epoch_ms(finish.promised_eta) - epoch_ms(flag.event_at)) / 60000.0 END AS warning_minutes
            FROM (
                SELECT delivery_id, promised_eta, event_at, event_date, client_b2b, zone, driver_id, stop_type,
                    risk_level, signal, outcome, unconfirmed, minutes_late
                FROM events WHERE type = 'finished'
                QUALIFY row_number() OVER (PARTITION BY delivery_id, promised_eta ORDER BY event_at DESC, event_id) = 1
            ) finish
            ASOF LEFT JOIN (
                SELECT delivery_id, event_at FROM events
                WHERE type = 'risk_changed' AND coalesce(previous_risk_level, 'ok') = 'ok'
            ) flag ON flag.delivery_id = finish.delivery_id AND finish.event_at >= flag.event_at
            """;

    private static final int MEMORY_MB = 512;

    /** Makes a value of the current row. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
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

    /** From now on {@code events} holds these days, of which at least one must have files. */
    void load(LocalDate first, LocalDate last) {
        execute("CREATE OR REPLACE VIEW events AS FROM "
                + DuckDb.parquetByDay(ParquetTable.TIMELINE, archive.fetch(ParquetTable.TIMELINE, first, last)));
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

    private static PreparedStatement bind(Object[] parameters, PreparedStatement statement) throws SQLException {
        for (int at = 0; at < parameters.length; at++) {
            statement.setObject(at + 1, parameters[at]);
        }
        return statement;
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
