package couriereta.lambda.aurora;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import couriereta.lambda.aws.Calls;
import couriereta.route.DeliverySource;
import couriereta.settings.Resources;
import couriereta.text.Shard;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.rdsdata.RdsDataClient;
import software.amazon.awssdk.services.rdsdata.model.Field;
import software.amazon.awssdk.services.rdsdata.model.RdsDataException;
import software.amazon.awssdk.services.rdsdata.model.SqlParameter;
import software.amazon.awssdk.services.rdsdata.model.UnsupportedResultException;

/** Reads the active deliveries a page at a time, by key, so that a row that stays put is never missed. */
public final class DataApiDeliverySource implements DeliverySource {
    /** With every optional column and UUIDs for ids, a row takes about 500 bytes of the 1 MiB that a reply may have. */
    private static final int PAGE_ROWS = 2000;

    /**
     * Every column comes as text, whatever its type. The optional ones are taken from the row as JSON, so that they need
     * not exist; that is made once for each row, after the page has been cut.
     */
    private static final String SELECT = """
            SELECT CAST(d.delivery_id AS text), CAST(d.dest_lat AS text), CAST(d.dest_lon AS text),
                   to_jsonb(d.promised_eta) #>> '{}', left(CAST(d.zone AS text), 300), left(CAST(d.client_b2b AS text), 300),
                   %s
            FROM (SELECT * FROM %s t %s ORDER BY CAST(t.delivery_id AS text) %s LIMIT %s) d
            CROSS JOIN LATERAL jsonb_to_record(to_jsonb(d.*)) AS o(%s)
            ORDER BY 1 NULLS FIRST""";

    private static final int MOST_CHANGES = 20_000;

    /** Each query for missing ids reads the whole view, so it asks for as many as its request and its reply can hold. */
    private static final int MOST_IDS = 40_000;

    private static final int MOST_ID_CHARACTERS = 1_000_000;

    /** What {@link Ids#clean} takes off an id. */
    private static final String BLANKS = IntStream.rangeClosed(0, 0x3000)
            .filter(Character::isWhitespace)
            .mapToObj(Character::toString)
            .collect(joining());

    private final RdsDataClient client;
    private final Resources.Database database;
    private final ZoneId zone;
    private final Calls calls;

    /** {@code zone} is that of times without an offset, in rows without a {@code time_zone}. */
    public DataApiDeliverySource(RdsDataClient client, Resources.Database database, ZoneId zone, Calls calls) {
        this.client = client;
        this.database = database;
        this.zone = zone;
        this.calls = calls;
    }

    @Override
    public Listing readAll() {
        return read("TRUE", Map.of(), Integer.MAX_VALUE);
    }

    /** A column that is of another type than a time, or that nobody fills, is as good as none. */
    @Override
    public @Nullable Stamped stamped() {
        List<List<Field>> types = execute(
                "SELECT format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = to_regclass(:table) AND attname = 'updated_at' AND atttypid IN (to_regtype('timestamp'), to_regtype('timestamptz'))",
                Map.of("table", database.deliveriesTable()));
        if (types.isEmpty()
                || execute(
                                "SELECT 1 WHERE EXISTS (SELECT FROM %1$s WHERE updated_at IS NOT NULL) OR NOT EXISTS (SELECT FROM %1$s)"
                                        .formatted(database.deliveriesTable()),
                                Map.of())
                        .isEmpty()) {
            return null;
        }
        return new Parts(types.get(0).get(0).stringValue().contains("without") ? "timestamp" : "timestamptz");
    }

    private final class Parts implements Stamped {
        private final String timeType;

        Parts(String timeType) {
            this.timeType = timeType;
        }

        @Override
        public int count() {
            return execute("SELECT count(*) FROM " + database.deliveriesTable(), Map.of())
                    .get(0)
                    .get(0)
                    .longValue()
                    .intValue();
        }

        /** A type without a zone drops the offset, and so compares in the stage's zone. */
        @Override
        public Listing changedSince(Instant time) {
            return DataApiDeliverySource.this.read(
                    "t.updated_at >= CAST(:since AS " + timeType + ")",
                    Map.of("since", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone))),
                    MOST_CHANGES);
        }

        @Override
        public Listing read(Shard slice) {
            return DataApiDeliverySource.this.read(
                    "(hashtext(COALESCE(CAST(t.delivery_id AS text), '')) & 2147483647) % " + slice.count() + " = "
                            + slice.index(),
                    Map.of(),
                    Integer.MAX_VALUE);
        }

        /** The Data API takes no array, and no id has a line break. The answer is their numbers, which always fit a reply. */
        @Override
        public Set<String> missing(Set<String> ids) {
            String sql =
                    "SELECT a.n FROM unnest(string_to_array(:ids, chr(10))) WITH ORDINALITY a(id, n) WHERE NOT EXISTS (SELECT FROM "
                            + database.deliveriesTable()
                            + " t WHERE btrim(CAST(t.delivery_id AS text), :blanks) = a.id)";
            List<String> all = List.copyOf(ids);
            Set<String> missing = ConcurrentHashMap.newKeySet();
            int longest = all.stream().mapToInt(String::length).max().orElse(0);
            calls.forEach(
                    Calls.batches(all, Math.min(MOST_IDS, MOST_ID_CHARACTERS / (longest + 1))),
                    asked -> execute(sql, Map.of("ids", String.join("\n", asked), "blanks", BLANKS))
                            .forEach(row ->
                                    missing.add(asked.get(row.get(0).longValue().intValue() - 1))));
            return missing;
        }
    }

    /** Stops at the first page that reaches {@code most} rows. */
    private Listing read(String condition, Map<String, String> parameters, int most) {
        DeliveryRows rows = new DeliveryRows(zone);
        int limit = PAGE_ROWS;
        String after = null;
        int read = 0;
        while (true) {
            List<List<Field>> page;
            try {
                Map<String, String> values = new HashMap<>(parameters);
                if (after != null) {
                    values.put("after", after);
                }
                page = execute(sql(condition, after == null, limit), values);
            } catch (RdsDataException failure) {
                if (limit == 1 || !isTooLarge(failure)) {
                    throw failure;
                }
                limit /= 2;
                continue;
            }
            page.forEach(rows::add);
            read += page.size();
            if (page.size() < limit || read >= most) {
                return rows.toListing();
            }
            after = requireNonNullElse(page.get(limit - 1).get(0).stringValue(), "");
        }
    }

    private List<List<Field>> execute(String sql, Map<String, String> parameters) {
        return client.executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .database(database.name())
                        .sql(sql)
                        .parameters(parameters.entrySet().stream()
                                .map(each -> SqlParameter.builder()
                                        .name(each.getKey())
                                        .value(Field.fromStringValue(each.getValue()))
                                        .build())
                                .toList())
                        .overrideConfiguration(calls.deadline()))
                .records();
    }

    /** The table's name was checked to be a plain identifier when the settings were read. */
    private String sql(String condition, boolean firstPage, int limit) {
        return SELECT.formatted(
                eachOptionalColumn("left(o.%s, 300)"),
                database.deliveriesTable(),
                "WHERE " + condition + (firstPage ? "" : " AND CAST(t.delivery_id AS text) > :after"),
                firstPage ? "NULLS FIRST" : "",
                limit,
                eachOptionalColumn("%s text"));
    }

    private static String eachOptionalColumn(String template) {
        return DeliveryRows.OPTIONAL_COLUMNS.stream().map(template::formatted).collect(joining(", "));
    }

    /** Serverless v1 reports it as a bad request. */
    private static boolean isTooLarge(RdsDataException failure) {
        return failure instanceof UnsupportedResultException
                || String.valueOf(failure.getMessage()).contains("size limit");
    }
}
