package couriereta.infra;

import couriereta.lambda.firehose.Column;
import couriereta.lambda.firehose.ParquetTable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.glue.CfnDatabase;
import software.amazon.awscdk.services.glue.CfnTable;
import software.amazon.awscdk.services.glue.CfnTable.ColumnProperty;
import software.amazon.awscdk.services.glue.CfnTable.SerdeInfoProperty;
import software.amazon.awscdk.services.glue.CfnTable.StorageDescriptorProperty;
import software.amazon.awscdk.services.glue.CfnTable.TableInputProperty;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.lakeformation.CfnPrincipalPermissions;
import software.amazon.awscdk.services.s3.IBucket;
import software.constructs.Construct;

/** The Glue tables that Firehose writes Parquet by and Athena reads it by. Partitions are projected, never crawled. */
final class Catalog extends Construct {

    private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.";

    final String databaseName;
    private final Map<ParquetTable, CfnTable> tables = new EnumMap<>(ParquetTable.class);

    private final boolean lakeFormation;

    Catalog(Construct scope, Deployment deployment, IBucket bucket) {
        super(scope, "Catalog");
        lakeFormation = deployment.lakeFormation();
        // With hyphens the name would need quoting in SQL.
        databaseName = deployment.name().replace('-', '_');
        String account = Stack.of(this).getAccount();
        CfnDatabase database = CfnDatabase.Builder.create(this, "Database")
                .catalogId(account)
                .databaseInput(CfnDatabase.DatabaseInputProperty.builder()
                        .name(databaseName)
                        .build())
                .build();
        database.overrideLogicalId(Shorthand.logicalId(this, "HistoryDatabase"));

        tables.put(ParquetTable.HISTORY, create(ParquetTable.HISTORY, "HistoryTable", database, bucket));
        tables.put(ParquetTable.TIMELINE, create(ParquetTable.TIMELINE, "TimelineTable", database, bucket));
    }

    CfnTable table(ParquetTable definition) {
        return Objects.requireNonNull(tables.get(definition));
    }

    private CfnTable create(ParquetTable definition, String id, CfnDatabase database, IBucket bucket) {
        String location = bucket.s3UrlForObject(definition.label() + "/");
        CfnTable table = CfnTable.Builder.create(this, id)
                .catalogId(database.getCatalogId())
                .databaseName(database.getRef())
                .tableInput(TableInputProperty.builder()
                        .name(definition.label())
                        .tableType("EXTERNAL_TABLE")
                        .partitionKeys(List.of(column(definition.partitionKey(), Column.Type.STRING)))
                        .parameters(Shorthand.sorted(projection(definition.partitionKey(), location)))
                        .storageDescriptor(parquetFiles(definition, location))
                        .build())
                .build();
        table.overrideLogicalId(Shorthand.logicalId(this, id));
        return table;
    }

    void allowReadingSchema(Role role, ParquetTable definition) {
        role.addToPolicy(Shorthand.allow(
                List.of("glue:GetTable", "glue:GetTableVersion", "glue:GetTableVersions"),
                arn("catalog"),
                arn("database/" + databaseName),
                arn("table/" + databaseName + "/" + definition.label())));
        if (lakeFormation) {
            CfnTable table = table(definition);
            // The history's id is that of release 0.1.0: granting anew and then revoking the old grant would leave
            // none.
            CfnPrincipalPermissions.Builder.create(
                            this, definition == ParquetTable.HISTORY ? "Describe" : "DescribeTimeline")
                    .principal(CfnPrincipalPermissions.DataLakePrincipalProperty.builder()
                            .dataLakePrincipalIdentifier(role.getRoleArn())
                            .build())
                    .resource(CfnPrincipalPermissions.ResourceProperty.builder()
                            .table(CfnPrincipalPermissions.TableResourceProperty.builder()
                                    .catalogId(table.getCatalogId())
                                    .databaseName(databaseName)
                                    .name(table.getRef())
                                    .build())
                            .build())
                    .permissions(List.of("DESCRIBE"))
                    .permissionsWithGrantOption(List.of())
                    .build();
        }
    }

    private String arn(String resource) {
        return Stack.of(this)
                .formatArn(ArnComponents.builder()
                        .service("glue")
                        .resource(resource)
                        .build());
    }

    private static Map<String, String> projection(String day, String location) {
        return Map.ofEntries(
                Map.entry("classification", "parquet"),
                Map.entry("projection.enabled", "true"),
                Map.entry("projection." + day + ".type", "date"),
                Map.entry("projection." + day + ".format", "yyyy-MM-dd"),
                // NOW is in UTC, and east of it the local date is ahead.
                Map.entry("projection." + day + ".range", "2026-01-01,NOW+1DAYS"),
                Map.entry("storage.location.template", location + day + "=${" + day + "}/"));
    }

    private static StorageDescriptorProperty parquetFiles(ParquetTable definition, String location) {
        return StorageDescriptorProperty.builder()
                .location(location)
                .columns(definition.columns().stream()
                        .map(column -> column(column.label(), column.type()))
                        .toList())
                .inputFormat(PARQUET + "MapredParquetInputFormat")
                .outputFormat(PARQUET + "MapredParquetOutputFormat")
                .serdeInfo(SerdeInfoProperty.builder()
                        .serializationLibrary(PARQUET + "serde.ParquetHiveSerDe")
                        .build())
                .build();
    }

    private static ColumnProperty column(String name, Column.Type type) {
        return ColumnProperty.builder().name(name).type(type.label()).build();
    }
}
