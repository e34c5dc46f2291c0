package couriereta.lambda.dynamo;

import couriereta.advance.Stores;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.settings.Settings;
import couriereta.testing.StoresContract;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.testcontainers.junit.jupiter.Container;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.testcontainers.localstack.LocalStackContainer;

/** The stores' contract on a second DynamoDB, wherever there is Docker. */
@Testcontainers(disabledWithoutDocker = true)
class LocalStackStoresIT extends StoresContract {
    /** The last image that runs without a licence token. */
    @Container
    private static final LocalStackContainer CONTAINER =
            new LocalStackContainer("localstack/localstack:4.14.0").withServices("dynamodb");

    private static final AtomicInteger STAGES = new AtomicInteger();
    private AwsClients clients;

    @Override
    protected Stores newStores() {
        Settings settings = Settings.from(Map.of("ETA_STAGE", "test" + STAGES.incrementAndGet()));
        URI endpoint = CONTAINER.getEndpoint();
        Platform platform = Endpoints.allAt(endpoint).platform(settings, Clock.systemUTC(), line -> {});
        clients = platform.clients();
        for (Table table : Table.values()) {
            clients.dynamoDb().createTable(LocalDynamo.definition(table, settings.resources()));
            clients.dynamoDb()
                    .waiter()
                    .waitUntilTableExists(wait -> wait.tableName(table.nameIn(settings.resources())));
        }
        return platform.stores(platform.calls(Duration.ofMinutes(2)));
    }

    @AfterEach
    void closeClients() {
        clients.close();
    }
}
