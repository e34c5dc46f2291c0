package couriereta.lambda.dynamo;

import couriereta.courier.HeldStore;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.lambda.aws.Calls;
import couriereta.pipeline.Stores;
import couriereta.settings.Resources;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes the stores. */
public final class DynamoStores {
    private DynamoStores() {}

    public static Stores of(DynamoDbClient client, Resources resources, Duration rowTtl, Calls calls) {
        return on(table -> new TableCalls(client, table.nameIn(resources), calls), rowTtl);
    }

    /** The same, with reads that cost half and may be a moment behind. */
    public static Stores glancing(DynamoDbClient client, Resources resources, Duration rowTtl, Calls calls) {
        return on(table -> new TableCalls(client, table.nameIn(resources), calls, /* consistentGets= */ false), rowTtl);
    }

    /** {@code decoder} reads a held record again. */
    public static HeldStore held(
            DynamoDbClient client, Resources resources, Function<Receipt, List<Reading>> decoder, Calls calls) {
        return new DynamoHeldStore(new TableCalls(client, resources.tracksTable(), calls), decoder);
    }

    private static Stores on(Function<Table, TableCalls> on, Duration rowTtl) {
        return new Stores(
                new DynamoCourierStore(on.apply(Table.TRACKS)),
                new DynamoEtaStore(on.apply(Table.ETAS), rowTtl),
                new DynamoDestinationStore(on.apply(Table.DESTINATIONS)));
    }
}
