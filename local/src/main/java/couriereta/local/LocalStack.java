package couriereta.local;

import static java.util.Objects.requireNonNull;

import couriereta.lambda.Platform;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Everything that the functions call, on this machine: DynamoDB, PostgreSQL behind the Data API, Firehose and a bus.
 * A pilot's stack has no PostgreSQL.
 * Closing it, or the end of the JVM, leaves no process and no temporary file.
 */
public final class LocalStack implements AutoCloseable {
    /** A shell may have these for a deployed stage. The tables' names must not change under a folder that holds them. */
    private static final List<Setting> DEPLOYED = List.of(
            Setting.ETAS_TABLE,
            Setting.TRACKS_TABLE,
            Setting.DESTINATIONS_TABLE,
            Setting.INCIDENTS_TABLE,
            Setting.ACTIONS_TABLE,
            Setting.LOOKUP_TABLE,
            Setting.MODELS_TABLE,
            Setting.ORDERS_TABLE,
            Setting.TRACKING_TABLE,
            Setting.TRACKING_URL,
            Setting.DB_CLUSTER_ARN,
            Setting.DB_SECRET_ARN,
            Setting.SCHEMA_REGISTRY_SECRET_ARN,
            Setting.BACKLOG_QUEUE_URL,
            Setting.CHANGES_QUEUE_URL);

    private final Teardown teardown;
    private final Map<String, String> variables;
    private final Settings settings;
    private final ScratchFolder scratch;
    private final Function<String, Path> state;
    private final LocalDynamo dynamo;
    private final @Nullable ActiveDeliveries deliveries;
    private final LocalArchive archive;
    private final LocalBus bus;
    private final Endpoints endpoints;

    /** On free ports, with an archive that goes when the stack does. Of the variables, only {@code ETA_*} count. */
    public static LocalStack start(Map<String, String> variables) {
        return start(variables, null, Ports.ANY);
    }

    /** The archive's folder, if one is given, stays and is added to. */
    public static LocalStack start(Map<String, String> variables, @Nullable Path archiveFolder, Ports ports) {
        return Teardown.guard(teardown -> new LocalStack(teardown, variables, archiveFolder, ports));
    }

    /** With all that it stores in the folder, where it goes on from the last run. The orders are where the variables say. */
    public static LocalStack resume(Map<String, String> variables, DataFolder folder) {
        return Teardown.guard(teardown -> new LocalStack(teardown, variables, folder));
    }

    private LocalStack(Teardown teardown, Map<String, String> given, DataFolder folder) throws IOException {
        this.teardown = teardown;
        variables = new TreeMap<>(given);
        variables.keySet().removeIf(name -> !name.startsWith("ETA_"));
        DEPLOYED.forEach(setting -> variables.remove(setting.variable()));
        variables.put(Setting.STAGE.variable(), "pilot");
        settings = Settings.from(variables);
        scratch = teardown.add(new ScratchFolder());
        state = folder::state;
        dynamo = teardown.add(LocalDynamo.start(settings, Ports.ANY, folder.state("tables")));
        deliveries = null;
        archive = LocalArchive.resume(folder.path(), folder.state("buffers"));
        teardown.add(archive::flush);
        bus = new LocalBus(settings.resources().eventBus());
        endpoints = serve(Ports.ANY, null);
    }

    private LocalStack(Teardown teardown, Map<String, String> given, @Nullable Path archiveFolder, Ports ports)
            throws IOException, SQLException {
        this.teardown = teardown;
        variables = Endpoints.settingsFrom(given);
        settings = Settings.from(variables);
        Resources resources = settings.resources();
        ScratchFolder folder = teardown.add(new ScratchFolder());
        scratch = folder;
        state = folder::resolve;

        // The two servers take about as long as each other to start.
        CompletableFuture<LocalPostgres> starting = CompletableFuture.supplyAsync(() -> new LocalPostgres(folder));
        teardown.add(() -> starting.thenAccept(LocalPostgres::close)
                .exceptionally(neverStarted -> null)
                .join());
        dynamo = teardown.add(LocalDynamo.start(settings, ports, null));
        LocalPostgres postgres = await(starting);

        deliveries = new ActiveDeliveries(
                postgres.dataSource(),
                teardown.add(new PostgresSession(postgres.dataSource())),
                resources.database().deliveriesTable());
        DataApiEndpoint dataApi = new DataApiEndpoint(teardown.add(new PostgresSession(postgres.dataSource())));

        archive = new LocalArchive(
                archiveFolder == null ? folder.resolve("archive") : archiveFolder, folder.resolve("."));
        if (archiveFolder != null) {
            teardown.add(archive::flush);
        }
        bus = new LocalBus(resources.eventBus());
        endpoints = serve(ports, dataApi);
    }

    /** Without a Data API, its calls go to the bus, which refuses them. */
    private Endpoints serve(Ports ports, @Nullable DataApiEndpoint dataApi) throws IOException {
        Resources resources = settings.resources();
        FirehoseEndpoint firehose = new FirehoseEndpoint(Map.of(
                resources.historyStream(),
                archive.history()::append,
                resources.timelineStream(),
                archive.timeline()::append,
                resources.quarantineStream(),
                archive::appendQuarantine));

        URI eventBridge = serve("EventBridge", ports, ports.eventBridge(), bus);
        return new Endpoints(
                dynamo.endpoint(),
                dataApi == null ? eventBridge : serve("Data API", ports, ports.dataApi(), dataApi),
                serve("Firehose", ports, ports.firehose(), firehose),
                eventBridge);
    }

    private URI serve(String service, Ports ports, int port, AwsJsonEndpoint handler) throws IOException {
        return teardown.add(new LocalServer(service, ports.host(), port, handler))
                .endpoint();
    }

    private static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    public Settings settings() {
        return settings;
    }

    /** For handlers in this JVM. The interceptors see every SDK call. */
    public Platform platform(Clock clock, Consumer<String> log, ExecutionInterceptor... interceptors) {
        Platform platform = endpoints.platform(settings, clock, log, interceptors);
        teardown.add(platform.clients());
        return platform;
    }

    /** The whole environment of a handler in another process. */
    public Map<String, String> environment() {
        return endpoints.environment(variables);
    }

    public Endpoints endpoints() {
        return endpoints;
    }

    public LocalDynamo dynamo() {
        return dynamo;
    }

    public ActiveDeliveries deliveries() {
        return requireNonNull(deliveries, "this stack has no PostgreSQL");
    }

    public LocalArchive archive() {
        return archive;
    }

    public LocalBus bus() {
        return bus;
    }

    /** Names a file or folder that goes when the stack does. */
    public Path scratch(String name) {
        return scratch.resolve(name);
    }

    /** Names a file or folder that lasts as long as the tables do. */
    public Path state(String name) {
        return state.apply(name);
    }

    /** Safe to call again, and from a shutdown hook. */
    @Override
    public void close() {
        teardown.close();
    }
}
