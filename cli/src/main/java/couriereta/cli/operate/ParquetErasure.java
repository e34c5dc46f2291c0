package couriereta.cli.operate;

import couriereta.local.DuckDb;
import couriereta.text.Ids;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds one courier in a file of the history or the timeline, and writes a copy without them. */
final class ParquetErasure {
    /** Stands for the courier in the timeline. */
    private static final String ERASED = "'(erased)'";

    private final ArchiveDatabase sql;
    private final String courierId;

    ParquetErasure(ArchiveDatabase sql, String courierId) {
        this.sql = sql;
        this.courierId = courierId;
    }

    long countFixes(Path history) throws SQLException {
        return count(history, isTheirs(history, "driver_id"));
    }

    /** Returns false, and writes nothing, if no fix would be left. */
    boolean copyWithoutFixes(Path history, Path copy) throws SQLException {
        String others = "NOT " + isTheirs(history, "driver_id");
        if (count(history, others) == 0) {
            return false;
        }
        write("FROM " + table(history) + " WHERE " + others, copy);
        return true;
    }

    long countEvents(Path timeline) throws SQLException {
        return count(timeline, namesThem(timeline));
    }

    /** Theirs, and those of any courier who was erased before: that run may have broken off, or events came after it. */
    Set<String> deliveriesIn(Path timeline) throws SQLException {
        Set<String> ids = new HashSet<>();
        sql.forEach(
                "SELECT DISTINCT delivery_id FROM " + table(timeline) + " WHERE delivery_id IS NOT NULL AND ("
                        + namesThem(timeline) + " OR " + ERASED + " IN (driver_id, previous_driver_id))",
                row -> ids.add(row.getString(1)));
        return ids;
    }

    /** The events that do not name the courier, but have the door of one of these deliveries. */
    long countDoors(Path timeline, Set<String> deliveryIds) throws SQLException {
        return hasDoors(timeline)
                ? count(
                        timeline,
                        "dest_lat IS NOT NULL AND NOT " + namesThem(timeline) + " AND "
                                + isOneOf(timeline, deliveryIds))
                : 0;
    }

    /**
     * The deliveries' events stay, for the clients' reports, without whose they were and without the doors that would retrace a
     * route. Their incidents go: those are about the courier, and have ids that are made from theirs. Returns false, and writes
     * nothing, if no event would be left.
     */
    boolean copyBlanked(Path timeline, Set<String> deliveryIds, Path copy) throws SQLException {
        String kept = "NOT (delivery_id IS NULL AND " + isTheirs(timeline, "driver_id") + ")";
        if (count(timeline, kept) == 0) {
            return false;
        }
        List<String> blanks = new ArrayList<>();
        for (String column : List.of("driver_id", "previous_driver_id")) {
            blanks.add("if(%s, %s, %s) AS %3$s".formatted(isTheirs(timeline, column), ERASED, column));
        }
        if (hasDoors(timeline)) {
            String theirs = isOneOf(timeline, deliveryIds);
            for (String column : List.of("dest_lat", "dest_lon")) {
                blanks.add("if(%s, NULL, %s) AS %2$s".formatted(theirs, column));
            }
        }
        write("SELECT * REPLACE (" + String.join(", ", blanks) + ") FROM " + table(timeline) + " WHERE " + kept, copy);
        return true;
    }

    /** The first timelines had none. */
    private boolean hasDoors(Path timeline) throws SQLException {
        Set<String> columns = new HashSet<>();
        sql.forEach("DESCRIBE FROM " + table(timeline), column -> columns.add(column.getString(1)));
        return columns.contains("dest_lat");
    }

    private String namesThem(Path timeline) throws SQLException {
        return "(" + isTheirs(timeline, "driver_id") + " OR " + isTheirs(timeline, "previous_driver_id") + ")";
    }

    private String isTheirs(Path file, String column) throws SQLException {
        return matching(file, column, id -> Ids.same(courierId, id));
    }

    private String isOneOf(Path timeline, Collection<String> deliveryIds) throws SQLException {
        return matching(timeline, "delivery_id", deliveryIds::contains);
    }

    /** A condition in SQL, never null, that holds where the column has a value that is wanted. */
    private String matching(Path file, String column, Predicate<String> wanted) throws SQLException {
        List<String> values = new ArrayList<>();
        sql.forEach(
                "SELECT DISTINCT " + column + " FROM " + table(file) + " WHERE " + column + " IS NOT NULL",
                row -> values.add(row.getString(1)));
        String list = values.stream().filter(wanted).map(DuckDb::literal).collect(Collectors.joining(", "));
        return list.isEmpty() ? "false" : "coalesce(" + column + " IN (" + list + "), false)";
    }

    private long count(Path file, String condition) throws SQLException {
        List<Long> counts = new ArrayList<>();
        sql.forEach("SELECT count(*) FROM " + table(file) + " WHERE " + condition, row -> counts.add(row.getLong(1)));
        return counts.get(0);
    }

    private void write(String query, Path copy) throws SQLException {
        sql.run("COPY (" + query + ") TO " + DuckDb.literal(copy.toString()) + " (FORMAT parquet)");
    }

    private static String table(Path file) {
        return DuckDb.parquet(List.of(file));
    }
}
