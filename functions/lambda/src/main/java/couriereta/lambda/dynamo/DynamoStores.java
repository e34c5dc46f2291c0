package couriereta.lambda.dynamo;

import couriereta.lambda.aws.Calls;
import couriereta.pipeline.Stores;
import couriereta.settings.Resources;
import java.time.Duration;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes the stores, one on each table. */
public final class DynamoStores {
    private DynamoStores() {}

    public static Stores of(DynamoDbClient client, Resources resources, Duration rowTtl, Calls calls) {
        Function<Table, TableCalls> on = table -> new TableCalls(client, table.nameIn(resources), calls);
        return new Stores(
                new DynamoCourierStore(on.apply(Table.TRACKS)),
                new DynamoEtaStore(on.apply(Table.ETAS), rowTtl),
                new DynamoDestinationStore(on.apply(Table.DESTINATIONS)));
    }
}
