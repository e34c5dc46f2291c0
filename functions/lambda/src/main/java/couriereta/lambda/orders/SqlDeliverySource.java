package couriereta.lambda.orders;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import couriereta.lambda.aws.Calls;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.DeliverySource.Row;
import couriereta.route.Route;
import couriereta.text.Ids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The orders in a database. Each query runs the view once. Use it for one run of refresh.
 *
 * <p>An owner's key is {@code c} and a courier as the database spells them, or {@code u} and the number of a stand-in.
 */
final class SqlDeliverySource implements DeliverySource {
    /** It is somebody's production database. */
    private static final int MOST_QUERIES_AT_ONCE = 4;

    /** About a page's worth. */
    private static final int ROWS_A_QUERY = 3000;

    /** Well within the 4 MiB of a request. */
    private static final int ID_CHARACTERS_A_QUERY = 1_000_000;

    /** Of a digest's line, besides its key. */
    private static final int DIGEST_BYTES = 32;

    private final SqlOrders orders;
    private final Dialect sql;
    private final Queries queries;
    private final Calls calls;
    private final Map<String, Dialect.Column> columns;

    /** Asks for the table's columns. */
    static SqlDeliverySource open(SqlOrders orders, Queries queries, Calls calls) {
        return new SqlDeliverySource(orders, orders.columns(queries), queries, calls);
    }

    private SqlDeliverySource(SqlOrders orders, Map<String, Dialect.Column> columns, Queries queries, Calls calls) {
        this.orders = orders;
        this.columns = columns;
        this.queries = queries;
        this.calls = calls.atMost(MOST_QUERIES_AT_ONCE);
        sql = orders.dialect();
    }

    @Override
    public Map<String, Digest> digests(Set<String> expected) {
        String from = "FROM (SELECT %s AS k, %s AS h FROM %s t WHERE ".formatted(key(), hash(), orders.table());
        Map<String, Digest> digests = new ConcurrentHashMap<>();
        calls.forEach(
                parts(expected),
                part -> queries.rows(List.of("k", "sum(h)", "count(*)"), from + part + ") r GROUP BY k", List.of())
                        .forEach(line -> digests.merge(
                                ownerOf(at(line, 0)),
                                new Digest(
                                        Long.parseLong(at(line, 1)),
                                        Integer.parseInt(at(line, 2)),
                                        List.of(at(line, 0))),
                                Digest::plus)));
        return digests;
    }

    /**
     * Conditions of which each row meets one. They name the courier alone, and a null has its own, so that the database can apply them
     * before a view's joins.
     */
    private List<String> parts(Set<String> expected) {
        int count = queries.partsFor(expected.stream()
                .mapToInt(owner -> owner.length() + DIGEST_BYTES)
                .sum());
        Dialect.Column column = columns.get("driver_id");
        if (count == 1 || column == null) {
            return List.of("TRUE");
        }
        String courier = sql.text(column);
        return Stream.concat(
                        Stream.of(courier + " IS NULL"),
                        IntStream.range(0, count).mapToObj(part -> sql.bucket(courier, count) + " = " + part))
                .toList();
    }

    @Override
    public List<Row> rowsOf(Collection<Digest> owners) {
        List<Row> rows = read(
                batches(owners, "c"),
                keys -> {
                    // Couriers are matched by the bare column, so that an index on it can serve.
                    List<String> couriers =
                            keys.stream().map(key -> key.substring(1)).toList();
                    return sql.mayBeOneOf(requireNonNull(columns.get("driver_id")), couriers);
                },
                Row::owner,
                SqlDeliverySource::ownerOf);
        rows.addAll(
                read(batches(owners, "u"), keys -> sql.isOneOf(key(), keys), Row::owner, SqlDeliverySource::ownerOf));
        return rows;
    }

    /** The keys of one kind. An owner's stay together. */
    private static List<List<String>> batches(Collection<Digest> owners, String kind) {
        List<List<String>> batches = new ArrayList<>();
        int rows = ROWS_A_QUERY;
        for (Digest owner : owners) {
            List<String> keys =
                    owner.keys().stream().filter(key -> key.startsWith(kind)).toList();
            if (!keys.isEmpty()) {
                rows += owner.rows();
                if (rows > ROWS_A_QUERY) {
                    batches.add(new ArrayList<>());
                    rows = owner.rows();
                }
                batches.get(batches.size() - 1).addAll(keys);
            }
        }
        return batches;
    }

    @Override
    public List<Row> find(Set<String> ids) {
        // Most of them have finished, and give no row.
        int longest = ids.stream().mapToInt(String::length).max().orElse(0);
        return read(
                Calls.batches(List.copyOf(ids), ID_CHARACTERS_A_QUERY / (longest + 5)),
                batch -> sql.isOneOf(sql.trimmed(id()), batch),
                Row::id,
                id -> id);
    }

    /** Every column comes as text, whatever its type. A row that only its table's collation matches with a key is left out. */
    private List<Row> read(
            List<List<String>> batches,
            Function<List<String>, Dialect.Condition> condition,
            Function<Row, String> ofRow,
            UnaryOperator<String> ofKey) {
        List<String> names = List.copyOf(columns.keySet());
        List<String> selected = Stream.concat(
                        Stream.of(sql.trimmed(id()), key(), standIn(), hash()),
                        columns.values().stream().skip(1).map(sql::cell))
                .toList();
        Queue<Row> rows = new ConcurrentLinkedQueue<>();
        calls.forEach(batches, keys -> {
            Set<String> wanted = keys.stream().map(ofKey).collect(toSet());
            Dialect.Condition where = condition.apply(keys);
            queries.rows(selected, "FROM " + orders.table() + " t WHERE " + where.sql(), where.parameters()).stream()
                    .map(line -> rowOf(line, names))
                    .filter(row -> wanted.contains(ofRow.apply(row)))
                    .forEach(rows::add);
        });
        return new ArrayList<>(rows);
    }

    /** {@code line} has the id, the owner's key, the stand-in's key and the hash, and then these columns but the first. */
    private Row rowOf(List<@Nullable String> line, List<String> names) {
        Map<String, String> cells = new HashMap<>();
        for (int column = 1; column < names.size(); column++) {
            String text = Ids.clean(line.get(column + 3));
            if (text != null) {
                cells.put(names.get(column), orders.mapping().translate(names.get(column), text));
            }
        }
        return orders.rows()
                .read(at(line, 0), ownerOf(at(line, 1)), ownerOf(at(line, 2)), Long.parseLong(at(line, 3)), cells);
    }

    private static String at(List<@Nullable String> line, int place) {
        return requireNonNull(line.get(place));
    }

    private static String ownerOf(String key) {
        return key.startsWith("c")
                ? DeliveryRows.ownerOf(key.substring(1), Route.standIn("blank"))
                : Route.standIn(key.substring(1));
    }

    private String id() {
        return "COALESCE(" + sql.text(requireNonNull(columns.get("delivery_id"))) + ", '')";
    }

    private String standIn() {
        return "CONCAT('u', " + sql.bucket(id(), STAND_INS) + ")";
    }

    private String key() {
        Dialect.Column courier = columns.get("driver_id");
        return courier == null
                ? standIn()
                : "CASE WHEN CHAR_LENGTH(%1$s) BETWEEN 1 AND %2$s THEN CONCAT('c', %1$s) ELSE %3$s END"
                        .formatted(sql.text(courier), Dialect.MOST_CHARACTERS, standIn());
    }

    private String hash() {
        return sql.hash(List.copyOf(columns.values()), orders.seed());
    }
}
