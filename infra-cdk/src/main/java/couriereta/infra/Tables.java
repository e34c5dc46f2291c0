package couriereta.infra;

import couriereta.lambda.dynamo.Table;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.dynamodb.Attribute;
import software.amazon.awscdk.services.dynamodb.AttributeType;
import software.amazon.awscdk.services.dynamodb.BillingMode;
import software.amazon.awscdk.services.dynamodb.EnableScalingProps;
import software.amazon.awscdk.services.dynamodb.GlobalSecondaryIndexProps;
import software.amazon.awscdk.services.dynamodb.IScalableTableAttribute;
import software.amazon.awscdk.services.dynamodb.ITable;
import software.amazon.awscdk.services.dynamodb.PointInTimeRecoverySpecification;
import software.amazon.awscdk.services.dynamodb.ProjectionType;
import software.amazon.awscdk.services.dynamodb.StreamViewType;
import software.amazon.awscdk.services.dynamodb.UtilizationScalingProps;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.constructs.Construct;

/** The DynamoDB tables. Their billing mode can be switched either way in place. */
final class Tables extends Construct {
    private static final int CEILING_TIMES_FLOOR = 20;

    private final Map<Table, ITable> tables = new EnumMap<>(Table.class);

    Tables(Construct scope, Deployment deployment, Upstream upstream) {
        super(scope, "Tables");
        tables.put(Table.ETAS, create(deployment, Table.ETAS, "EtasTable"));
        tables.put(Table.TRACKS, create(deployment, Table.TRACKS, "TracksTable"));
        tables.put(Table.DESTINATIONS, create(deployment, Table.DESTINATIONS, "DestinationsTable"));
        tables.put(Table.INCIDENTS, create(deployment, Table.INCIDENTS, "IncidentsTable"));
        tables.put(Table.ACTIONS, create(deployment, Table.ACTIONS, "ActionsTable"));
        tables.put(Table.LOOKUP, create(deployment, Table.LOOKUP, "LookupTable"));
        tables.put(Table.MODELS, create(deployment, Table.MODELS, "ModelsTable"));
        if (deployment.tracking().isPresent()) {
            tables.put(Table.TRACKING, create(deployment, Table.TRACKING, "TrackingTable"));
        }
        if (upstream.ordersTopic().isPresent()) {
            tables.put(Table.ORDERS, create(deployment, Table.ORDERS, "OrdersTable"));
        }
    }

    List<ITable> all() {
        return List.copyOf(tables.values());
    }

    ITable get(Table table) {
        return Objects.requireNonNull(tables.get(table));
    }

    PolicyStatement allow(Table table, String... operations) {
        return Shorthand.allow(
                Stream.of(operations).map(operation -> "dynamodb:" + operation).toList(),
                get(table).getTableArn());
    }

    private ITable create(Deployment deployment, Table definition, String id) {
        Preset.Floor floor = deployment.provisioned() ? deployment.preset().floorOf(definition) : null;
        Preset.Floor indexFloor = deployment.preset().indexFloor;
        // The others fill again by themselves. A row's fix is gone once its courier falls silent, and other systems
        // read this table.
        boolean irreplaceable = definition == Table.ETAS;
        boolean kept = irreplaceable && !deployment.disposable();
        var builder = software.amazon.awscdk.services.dynamodb.Table.Builder.create(this, id)
                .tableName(definition.nameIn(deployment.resources()))
                .partitionKey(key(definition.partitionKey(), AttributeType.STRING))
                .sortKey(sortKey(definition))
                .timeToLiveAttribute(Table.TTL)
                .encryptionKey(deployment.governance().keyIn(this))
                .stream(definition.isAnnounced() ? StreamViewType.NEW_AND_OLD_IMAGES : null)
                .pointInTimeRecoverySpecification(PointInTimeRecoverySpecification.builder()
                        .pointInTimeRecoveryEnabled(irreplaceable)
                        .build())
                .deletionProtection(kept)
                .removalPolicy(kept ? RemovalPolicy.RETAIN : RemovalPolicy.DESTROY);
        var table = floor != null
                ? builder.readCapacity(floor.reads())
                        .writeCapacity(floor.writes())
                        .build()
                : builder.billingMode(BillingMode.PAY_PER_REQUEST).build();
        Shorthand.pinLogicalId(table, id);
        if (!irreplaceable) {
            Nag.accept(
                    table,
                    "DDB3",
                    switch (definition) {
                        case ACTIONS, LOOKUP ->
                            "It serves the board for a day or two, and the timeline has all that it says.";
                        case MODELS -> "A model can be trained again from the archive.";
                        default -> "It fills again from its source: an old copy would only mislead.";
                    });
        }
        definition
                .indexes()
                .forEach(index ->
                        table.addGlobalSecondaryIndex(index(index, deployment.provisioned() ? indexFloor : null)));
        if (floor != null) {
            track(table.autoScaleReadCapacity(above(floor.reads())));
            track(table.autoScaleWriteCapacity(above(floor.writes())));
            for (Table.Index index : definition.indexes()) {
                track(table.autoScaleGlobalSecondaryIndexReadCapacity(index.name(), above(indexFloor.reads())));
                track(table.autoScaleGlobalSecondaryIndexWriteCapacity(index.name(), above(indexFloor.writes())));
            }
        }
        return table;
    }

    private static GlobalSecondaryIndexProps index(Table.Index index, Preset.@Nullable Floor floor) {
        return GlobalSecondaryIndexProps.builder()
                .indexName(index.name())
                .partitionKey(key(index.partitionKey(), AttributeType.STRING))
                .sortKey(key(index.sortKey(), AttributeType.NUMBER))
                .projectionType(ProjectionType.INCLUDE)
                .nonKeyAttributes(index.included())
                .readCapacity(floor == null ? null : floor.reads())
                .writeCapacity(floor == null ? null : floor.writes())
                .build();
    }

    private static @Nullable Attribute sortKey(Table table) {
        return table.sortKey() == null ? null : key(table.sortKey(), AttributeType.STRING);
    }

    private static Attribute key(String name, AttributeType type) {
        return Attribute.builder().name(name).type(type).build();
    }

    private static EnableScalingProps above(int floor) {
        return EnableScalingProps.builder()
                .minCapacity(floor)
                .maxCapacity(floor * CEILING_TIMES_FLOOR)
                .build();
    }

    private static void track(IScalableTableAttribute capacity) {
        capacity.scaleOnUtilization(UtilizationScalingProps.builder()
                .targetUtilizationPercent(Preset.TARGET_UTILIZATION_PERCENT)
                .build());
    }
}
