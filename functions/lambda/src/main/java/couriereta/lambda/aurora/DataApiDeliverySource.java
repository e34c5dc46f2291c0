package couriereta.lambda.aurora;

import static java.util.stream.Collectors.joining;

import couriereta.lambda.aws.Calls;
import couriereta.route.DeliverySource;
import couriereta.settings.Resources;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.rdsdata.RdsDataClient;

/** The active deliveries in Aurora PostgreSQL. Each query runs the view once. Use it for one run of refresh. */
public final class DataApiDeliverySource implements DeliverySource {
    /** It is somebody's production database. */
    private static final int MOST_QUERIES_AT_ONCE = 4;

    /** About a page's worth. */
    private static final int ROWS_A_QUERY = 3000;

    /** Well within the 4 MiB of a request. */
    private static final int ID_CHARACTERS_A_QUERY = 1_000_000;

    /** Of a digest's line, besides its key. */
    private static final int DIGEST_BYTES = 32;

    private static final String ID = "COALESCE(CAST(t.delivery_id AS text), '')";
    private static final String STAND_IN = "'u' || (hashtext(" + ID + ") & " + (STAND_INS - 1) + ")";
    private static final String IN_KEYS = " IN (SELECT jsonb_array_elements_text(CAST(:keys AS jsonb)))";

    /** What {@link Ids#clean} takes off an id. */
    private static final String BLANKS = IntStream.rangeClosed(0, 0x3000)
            .filter(Character::isWhitespace)
            .mapToObj(Character::toString)
            .collect(joining());

    private final DataApiQueries queries;
    private final String table;
    private final ZoneId zone;
    private final Calls calls;
    private @Nullable List<String> columns;

    /** {@code zone} is that of times without an offset, in rows without a {@code time_zone}. */
    public DataApiDeliverySource(RdsDataClient client, Resources.Database database, ZoneId zone, Calls calls) {
        queries = new DataApiQueries(client, database, calls);
        // It was checked to be a plain identifier when the settings were read.
        table = database.deliveriesTable();
        this.zone = zone;
        this.calls = calls.atMost(MOST_QUERIES_AT_ONCE);
    }

    @Override
    public Map<String, Digest> digests(Set<String> expected) {
        int parts = expected.stream()
                                .mapToInt(owner -> owner.length() + DIGEST_BYTES)
                                .sum()
                        / DataApiQueries.PAGE_BYTES
                + 1;
        String query =
                "SELECT json_build_array(k, CAST(sum(h) AS bigint), count(*)) FROM (SELECT %s AS k, %s AS h FROM %s t) r WHERE (hashtext(k) & 2147483647) %% %s = "
                        .formatted(key(), hash(), table, parts);
        Map<String, Digest> digests = new ConcurrentHashMap<>();
        calls.forEach(
                IntStream.range(0, parts).boxed().toList(),
                part -> queries.lines(query + part + " GROUP BY k", Map.of()).forEach(line -> {
                    String key = line.get(0).asText();
                    digests.merge(
                            DeliveryRows.ownerOf(key),
                            new Digest(line.get(1).asLong(), line.get(2).asInt(), List.of(key)),
                            Digest::plus);
                }));
        return digests;
    }

    @Override
    public List<Row> rowsOf(Collection<Digest> owners) {
        // Couriers are matched by the bare column, so that an index on it can serve.
        return Stream.concat(
                        read(batches(owners, "c"), "CAST(t.driver_id AS text)").stream(),
                        read(batches(owners, "u"), "substring(" + key() + " FROM '^u(.*)')").stream())
                .toList();
    }

    /** The keys of one kind, without their first letter. */
    private static List<List<String>> batches(Collection<Digest> owners, String kind) {
        List<List<String>> batches = new ArrayList<>();
        int rows = ROWS_A_QUERY;
        for (Digest owner : owners) {
            List<String> keys = owner.keys().stream()
                    .filter(key -> key.startsWith(kind))
                    .map(key -> key.substring(1))
                    .toList();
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
                "left(btrim(" + ID + ", :blanks), 300)");
    }

    /** Every column comes as text, whatever its type. */
    private List<Row> read(List<List<String>> batches, String matched) {
        List<String> read = columns();
        String query = "SELECT json_build_array(left(btrim(%s, :blanks), 300), %s, %s, %s, %s) FROM %s t WHERE %s%s"
                .formatted(
                        ID,
                        key(),
                        STAND_IN,
                        hash(),
                        read.stream()
                                .skip(1)
                                .map("left(to_jsonb(t.%s) #>> '{}', 300)"::formatted)
                                .collect(joining(", ")),
                        table,
                        matched,
                        IN_KEYS);
        Queue<Row> rows = new ConcurrentLinkedQueue<>();
        calls.forEach(
                batches,
                keys -> queries.lines(query, Map.of("blanks", BLANKS, "keys", DataApiQueries.asJson(keys)))
                        .forEach(line -> rows.add(DeliveryRows.read(line, read, zone))));
        return List.copyOf(rows);
    }

    /** See {@link DeliveryRows#ownerOf}. */
    private String key() {

        return columns().contains("driver_id")
                ? "CASE WHEN length(CAST(t.driver_id AS text)) BETWEEN 1 AND 300 THEN 'c' || CAST(t.driver_id AS text) ELSE "
                        + STAND_IN + " END"
                : STAND_IN;
    }

    /** In 44 bits, so that a sum fits a long. Another zone reads the same row otherwise. */
    private String hash() {
        return columns().stream()
                .collect(joining(
                        ", t.",
                        "(hashtextextended(CAST(ROW(t.",
                        ") AS text), " + zone.getId().hashCode() + ") >> 20)"));
    }

    /** The required ones, whose absence is the database's to name, and the optional ones that the table has. */
    private List<String> columns() {
        if (columns == null) {
            Set<String> present = queries
                    .lines(
                            "SELECT json_build_array(attname) FROM pg_attribute WHERE attrelid = to_regclass(:table)",
                            Map.of("table", table))
                    .stream()
                    .map(line -> line.get(0).asText())
                    .collect(Collectors.toSet());
            columns = Stream.concat(
                            DeliveryRows.REQUIRED.stream(),
                            DeliveryRows.OPTIONAL.stream().filter(present::contains))
                    .toList();
        }
        return columns;
    }
}
