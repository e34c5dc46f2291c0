package couriereta.lambda.aurora;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import couriereta.lambda.aws.Calls;
import couriereta.route.DeliverySource;
import couriereta.settings.Resources;
import java.time.ZoneId;
import java.util.List;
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
        DeliveryRows rows = new DeliveryRows(zone);
        int limit = PAGE_ROWS;
        String after = null;
        while (true) {
            List<List<Field>> page;
            try {
                page = query(after, limit);
            } catch (RdsDataException failure) {
                if (limit == 1 || !isTooLarge(failure)) {
                    throw failure;
                }
                limit /= 2;
                continue;
            }
            page.forEach(rows::add);
            if (page.size() < limit) {
                return rows.toListing();
            }
            after = requireNonNullElse(page.get(limit - 1).get(0).stringValue(), "");
        }
    }

    private List<List<Field>> query(@Nullable String after, int limit) {
        return client.executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .database(database.name())
                        .sql(sql(after == null, limit))
                        .parameters(
                                after == null
                                        ? List.of()
                                        : List.of(SqlParameter.builder()
                                                .name("after")
                                                .value(Field.fromStringValue(after))
                                                .build()))
                        .overrideConfiguration(calls.deadline()))
                .records();
    }

    /** The table's name was checked to be a plain identifier when the settings were read. */
    private String sql(boolean firstPage, int limit) {
        return SELECT.formatted(
                eachOptionalColumn("left(o.%s, 300)"),
                database.deliveriesTable(),
                firstPage ? "" : "WHERE CAST(t.delivery_id AS text) > :after",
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
