package couriereta.local;

import couriereta.lambda.Platform;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Everything that the functions call, on this machine: DynamoDB, PostgreSQL behind the Data API, Firehose and a bus.
 * Closing it, or the end of the JVM, leaves no process and no temporary file.
 */
public final class LocalStack implements AutoCloseable {
    private final Teardown teardown;
    private final Map<String, String> variables;
    private final Settings settings;
    private final ScratchFolder scratch;
    private final LocalDynamo dynamo;
    private final ActiveDeliveries deliveries;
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

    private LocalStack(Teardown teardown, Map<String, String> given, @Nullable Path archiveFolder, Ports ports)
            throws IOException, SQLException {
        this.teardown = teardown;
        variables = Endpoints.settingsFrom(given);
        settings = Settings.from(variables);
        Resources resources = settings.resources();
        ScratchFolder folder = teardown.add(new ScratchFolder());
        scratch = folder;

        // The two servers take about as long as each other to start.
        CompletableFuture<LocalPostgres> starting = CompletableFuture.supplyAsync(() -> new LocalPostgres(folder));
        teardown.add(() -> starting.thenAccept(LocalPostgres::close)
                .exceptionally(neverStarted -> null)
                .join());
        dynamo = teardown.add(LocalDynamo.start(settings, ports));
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
        FirehoseEndpoint firehose = new FirehoseEndpoint(Map.of(
                resources.historyStream(),
                archive.history()::append,
                resources.timelineStream(),
                archive.timeline()::append,
                resources.quarantineStream(),
                archive::appendQuarantine));

        bus = new LocalBus(resources.eventBus());
        endpoints = new Endpoints(
                dynamo.endpoint(),
                teardown.add(new LocalServer("Data API", ports.host(), ports.dataApi(), dataApi))
                        .endpoint(),
                teardown.add(new LocalServer("Firehose", ports.host(), ports.firehose(), firehose))
                        .endpoint(),
                teardown.add(new LocalServer("EventBridge", ports.host(), ports.eventBridge(), bus))
                        .endpoint());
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
        return deliveries;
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

    /** Safe to call again, and from a shutdown hook. */
    @Override
    public void close() {
        teardown.close();
    }
}
