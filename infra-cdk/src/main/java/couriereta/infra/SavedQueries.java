package couriereta.infra;

import couriereta.lambda.firehose.HistoryColumn;
import couriereta.lambda.firehose.ParquetTable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awscdk.services.athena.CfnNamedQuery;
import software.amazon.awscdk.services.athena.CfnWorkGroup;
import software.amazon.awscdk.services.athena.CfnWorkGroup.EncryptionConfigurationProperty;
import software.amazon.awscdk.services.athena.CfnWorkGroup.ResultConfigurationProperty;
import software.amazon.awscdk.services.athena.CfnWorkGroup.WorkGroupConfigurationProperty;
import software.amazon.awscdk.services.s3.IBucket;
import software.constructs.Construct;

/** An Athena workgroup whose results stay in the archive's bucket, and its saved queries. Each leaves out repeats. */
final class SavedQueries extends Construct {
    private static final String EACH_FIX_ONCE = """
            SELECT %s
            FROM (
              SELECT *, row_number() OVER (
                PARTITION BY driver_id, delivery_id, event_time
                ORDER BY received_at, kafka_partition, kafka_offset) AS nth_copy
              FROM %s
              WHERE delivery_date >= CAST(current_date - INTERVAL '7' DAY AS varchar)
            )
            WHERE nth_copy = 1
            """;

    private static final String DELIVERY_STORY = """
            SELECT DISTINCT event_at, type, driver_id, estimated_arrival, promised_eta, risk_level, cause, signal, outcome
            FROM timeline
            WHERE delivery_id = ? AND event_date >= CAST(current_date - INTERVAL '30' DAY AS varchar)
            ORDER BY event_at
            """;

    private static final String ON_TIME_BY_CLIENT = """
            SELECT client_b2b, count(*) AS deliveries, count_if(outcome = 'on_time') AS on_time,
              count_if(outcome = 'late') AS late, count_if(unconfirmed) AS unconfirmed
            FROM (
              SELECT *, row_number() OVER (PARTITION BY delivery_id, promised_eta ORDER BY event_at DESC) AS nth_copy
              FROM timeline
              WHERE type = 'finished' AND event_date >= CAST(current_date - INTERVAL '30' DAY AS varchar)
            )
            WHERE nth_copy = 1 AND stop_type = 'dropoff'
            GROUP BY client_b2b
            ORDER BY client_b2b
            """;

    private final CfnWorkGroup workGroup;
    private final String database;

    SavedQueries(Construct scope, Deployment deployment, IBucket bucket, Catalog catalog) {
        super(scope, "Queries");
        database = catalog.databaseName;
        workGroup = CfnWorkGroup.Builder.create(this, "WorkGroup")
                .name(deployment.name())
                .recursiveDeleteOption(true)
                .workGroupConfiguration(WorkGroupConfigurationProperty.builder()
                        .enforceWorkGroupConfiguration(true)
                        .resultConfiguration(ResultConfigurationProperty.builder()
                                .outputLocation(bucket.s3UrlForObject(ArchiveBucket.QUERY_RESULTS))
                                .encryptionConfiguration(encryption(deployment.governance()))
                                .build())
                        .build())
                .build();
        workGroup.overrideLogicalId(Shorthand.logicalId(this, "HistoryWorkGroup"));
        String columns =
                Stream.of(HistoryColumn.values()).map(HistoryColumn::label).collect(Collectors.joining(", "));
        save(
                "EachFixOnce",
                "each-fix-once",
                "The last week's accepted fixes, without the repeats that retries leave.",
                EACH_FIX_ONCE.formatted(columns, ParquetTable.HISTORY.label()));
        save(
                "DeliveryStory",
                "delivery-story",
                "The last 30 days' notifications of one delivery. The parameter is its id, in quotes.",
                DELIVERY_STORY);
        save(
                "OnTimeByClient",
                "on-time-by-client",
                "The last 30 days' finished deliveries of each client, and how many were on time.",
                ON_TIME_BY_CLIENT);
    }

    /** Athena names an encryption on each write, which overrides the bucket's own. */
    private static EncryptionConfigurationProperty encryption(Governance governance) {
        return EncryptionConfigurationProperty.builder()
                .encryptionOption(governance.kmsKeyArn().isPresent() ? "SSE_KMS" : "SSE_S3")
                .kmsKey(governance.kmsKeyArn().orElse(null))
                .build();
    }

    private void save(String id, String name, String description, String query) {
        CfnNamedQuery.Builder.create(this, id)
                .name(name)
                .description(description)
                .workGroup(workGroup.getRef())
                .database(database)
                .queryString(query)
                .build();
    }
}
