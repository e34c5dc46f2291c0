package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import couriereta.advance.Stores;
import couriereta.estimate.Scorer;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.aws.Login;
import couriereta.lambda.board.Tiles;
import couriereta.lambda.dynamo.DynamoStores;
import couriereta.lambda.dynamo.DynamoTrackingStore;
import couriereta.lambda.dynamo.RouteDecoder;
import couriereta.lambda.dynamo.TableCalls;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.legacy.OldStates;
import couriereta.lambda.registry.RegistryDecoder;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.lambda.tracking.Links;
import couriereta.lambda.tracking.SecretKeyStorage;
import couriereta.lambda.tracking.TrackingApi;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.tracking.Tracking;
import couriereta.tracking.TrackingStore;
import couriereta.watch.Shard;
import couriereta.watch.Watch;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a handler runs on. Lambda's comes from the environment; a local run passes its own clock, loopback clients and
 * log.
 *
 * @param log takes each line of JSON
 * @param shards how an invocation has its shards run
 */
public record Platform(
        Settings settings,
        Clock clock,
        AwsClients clients,
        Consumer<String> log,
        Function<Context, Shard.Runner> shards) {
    /** Off Lambda, where a function cannot invoke itself. */
    public Platform(Settings settings, Clock clock, AwsClients clients, Consumer<String> log) {
        this(settings, clock, clients, log, context -> Shard.Runner.ONE_BY_ONE);
    }

    static Platform fromEnvironment() {
        return fromEnvironment(AwsClients.fromEnvironment().persistent());
    }

    static Platform fromEnvironment(AwsClients clients) {
        return new Platform(
                Settings.from(System.getenv()),
                Clock.systemUTC(),
                clients,
                System.out::println,
                context -> new ShardInvocations(clients, context));
    }

    /** Reads the deployed calibration, so make one and keep it. {@link CurrentModel} also knows the published ones. */
    public Scorer scorer() {
        return ModelFile.deployedScorer(settings);
    }

    /** Keeps the registry's schemas, so make one and keep it. */
    public RegistryDecoder registry() {
        Resources.Registry registry = settings.resources().registry();
        return RegistryDecoder.of(
                registry,
                () -> registry.login().isEmpty() && !registry.secretArn().isEmpty()
                        ? Login.inSecret(clients, registry.secretArn()).asUserInfo()
                        : registry.login(),
                clock);
    }

    /** Calls that are all cut off once this much time has passed. */
    public Calls calls(Duration timeLeft) {
        return new Calls(settings.parallelism(), timeLeft);
    }

    Calls calls(Context context) {
        return calls(Duration.ofMillis(context.getRemainingTimeInMillis()));
    }

    public Stores stores(Calls calls) {
        return stores(calls, RouteDecoder.ANEW);
    }

    Stores stores(Calls calls, RouteDecoder routes) {
        Stores stores = DynamoStores.of(
                clients.dynamoDb(), settings.resources(), settings.eta().rowTtl(), calls, routes);
        return new Stores(
                new OldStates(stores.couriers(), tracks(calls)),
                stores.etas(),
                stores.destinations(),
                stores.summary(),
                stores.incidents());
    }

    /** With the stage's secret. */
    Links links() {
        return new Links(
                new SecretKeyStorage(clients, settings.resources().links().secretArn()), clock);
    }

    public TrackingStore trackingStore(Calls calls) {
        return new DynamoTrackingStore(
                new TableCalls(clients.dynamoDb(), settings.resources().links().table(), calls));
    }

    /** Make one and keep it. Somebody is waiting for each answer, so it gives up early. */
    public TrackingApi trackingApi(Links links, @Nullable Tiles tiles) {
        return new TrackingApi(
                links,
                () -> {
                    Calls calls = calls(Duration.ofSeconds(15));
                    return new Tracking(settings, stores(calls), trackingStore(calls));
                },
                tiles,
                clock);
    }

    TableCalls tracks(Calls calls) {
        return new TableCalls(clients.dynamoDb(), settings.resources().tracksTable(), calls);
    }

    Watch watch(String function, CurrentModel model, Context context) {
        Calls calls = calls(context);
        return new Watch(
                settings, model.get(calls, telemetry(function, context)), stores(calls), shards.apply(context), clock);
    }

    /** Make one and keep it: it remembers an outage. */
    Backlog backlog() {
        return new Backlog(clients, settings.resources().backlogQueueUrl(), clock);
    }

    Telemetry telemetry(String function, Context context) {
        return new Telemetry(function, settings.resources().stage(), context.getAwsRequestId(), clock, log);
    }
}
