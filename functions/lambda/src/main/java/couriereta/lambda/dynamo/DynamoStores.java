package couriereta.lambda.dynamo;

import couriereta.advance.Stores;
import couriereta.lambda.aws.Calls;
import couriereta.settings.Resources;
import java.time.Duration;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes the stores. */
public final class DynamoStores {
    private DynamoStores() {}

    public static Stores of(DynamoDbClient client, Resources resources, Duration rowTtl, Calls calls) {
        return of(client, resources, rowTtl, calls, RouteDecoder.ANEW);
    }

    public static Stores of(
            DynamoDbClient client, Resources resources, Duration rowTtl, Calls calls, RouteDecoder routes) {
        TableCalls destinations = new TableCalls(client, resources.destinationsTable(), calls);
        return new Stores(
                new DynamoCourierStore(new TableCalls(client, resources.tracksTable(), calls)),
                new DynamoEtaStore(new TableCalls(client, resources.etasTable(), calls), rowTtl),
                new DynamoDestinationStore(destinations, routes),
                new DynamoSummaryStore(destinations),
                new DynamoIncidentStore(new TableCalls(client, resources.incidentsTable(), calls)));
    }
}
