package couriereta.lambda.aurora;

import static java.util.Objects.requireNonNullElse;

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
    /** A usual row takes about 250 bytes of the 1 MiB that a reply may have. */
    private static final int PAGE_ROWS = 2500;

    // Every column comes as text, whatever its type. Through to_jsonb, the two optional ones need not exist.
    private static final String SELECT = """
            SELECT CAST(d.delivery_id AS text), CAST(d.dest_lat AS text), CAST(d.dest_lon AS text),
                   to_jsonb(d.promised_eta) #>> '{}', left(CAST(d.zone AS text), 300), left(CAST(d.client_b2b AS text), 300),
                   left(to_jsonb(d) ->> 'driver_id', 300), left(to_jsonb(d) ->> 'stop_sequence', 300)
            FROM\s""";
    private static final String FIRST_PAGE = " d ORDER BY 1 NULLS FIRST LIMIT ";
    private static final String NEXT_PAGE = " d WHERE CAST(d.delivery_id AS text) > :after ORDER BY 1 LIMIT ";

    private final RdsDataClient client;
    private final Resources.Database database;
    private final ZoneId zone;
    private final Calls calls;

    /** {@code zone} is that of promises in a column without one. */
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

    /** The table's name was checked to be a plain identifier when the settings were read. */
    private List<List<Field>> query(@Nullable String after, int limit) {
        return client.executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .database(database.name())
                        .sql(SELECT + database.deliveriesTable() + (after == null ? FIRST_PAGE : NEXT_PAGE) + limit)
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

    /** Serverless v1 reports it as a bad request. */
    private static boolean isTooLarge(RdsDataException failure) {
        return failure instanceof UnsupportedResultException
                || String.valueOf(failure.getMessage()).contains("size limit");
    }
}
