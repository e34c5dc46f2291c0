package couriereta.recording;

import couriereta.local.DuckDb;
import couriereta.recording.RecordSpool.Slot;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Puts stored records in order of receipt. kcat and Lambda list records partition by partition, and quarantine objects
 * come in no order at all.
 *
 * <p>DuckDB sorts the keys alone. It handles rows 2,048 at a time, so large values would break any memory limit.
 */
final class ReceiptOrder implements AutoCloseable {
    /**
     * @param rank orders the records of one millisecond
     * @param element the index in the array that the record's value was cut from, or {@link #WHOLE}
     */
    record Entry(long dueMs, long rank, int partition, long offset, int element, Slot slot) {
        static final int WHOLE = -1;

        /** The rank of all quarantine entries, which leaves their order to their positions. */
        static final long QUARANTINED = -1;

        boolean sharesPositionWith(Entry other) {
            return dueMs == other.dueMs && rank == other.rank && partition == other.partition && offset == other.offset;
        }
    }

    private static final int MEMORY_MB = 128;
    private static final String TABLE = "CREATE TABLE entries (due_ms BIGINT, rank BIGINT, kafka_partition INTEGER,"
            + " kafka_offset BIGINT, element INTEGER, slot_position BIGINT, slot_length INTEGER)";

    private final ScratchDisk disk;
    private final DuckDBConnection duckDb;
    private final DuckDBAppender entries;
    private long size;

    ReceiptOrder(ScratchDisk disk) {
        this.disk = disk;
        try {
            duckDb = DuckDb.connect(MEMORY_MB, disk.folder().resolve("courier-eta-" + UUID.randomUUID()))
                    .unwrap(DuckDBConnection.class);
            try (Statement create = duckDb.createStatement()) {
                create.execute(TABLE);
            }
            entries = duckDb.createAppender("entries");
        } catch (SQLException e) {
            throw disk.failure(e);
        } catch (ExceptionInInitializerError e) { // DuckDB first unpacks its native library to a temporary file.
            throw ScratchDisk.ofSystem().failure(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    void add(Entry entry) {
        try {
            entries.beginRow()
                    .append(entry.dueMs())
                    .append(entry.rank())
                    .append(entry.partition())
                    .append(entry.offset())
                    .append(entry.element())
                    .append(entry.slot().position())
                    .append(entry.slot().length())
                    .endRow();
            size++;
        } catch (SQLException e) {
            throw disk.failure(e);
        }
    }

    /** Entries that are otherwise equal come in the order in which their records were stored. */
    void forEach(Consumer<Entry> action) {
        try (Statement query = duckDb.createStatement()) {
            entries.flush();
            long seen = 0;
            try (ResultSet rows = query.executeQuery("FROM entries ORDER BY 1, 2, 3, 4, 5, 6")) {
                for (; rows.next(); seen++) {
                    Slot slot = new Slot(rows.getLong(6), rows.getInt(7));
                    action.accept(new Entry(
                            rows.getLong(1), rows.getLong(2), rows.getInt(3), rows.getLong(4), rows.getInt(5), slot));
                }
            }
            if (seen != size) { // The driver ends a streamed result without a word when its query fails midway.
                throw new SQLException("the sort stopped after " + seen + " of " + size + " records");
            }
        } catch (SQLException e) {
            throw disk.failure(e);
        }
    }

    @Override
    public void close() {
        try {
            duckDb.close();
        } catch (SQLException e) {
            throw disk.failure(e);
        }
    }
}
