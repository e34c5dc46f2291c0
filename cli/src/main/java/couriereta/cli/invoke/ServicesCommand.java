package couriereta.cli.invoke;

import couriereta.local.LocalArchive;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.recording.InputProtection;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code courier-eta services}. */
@Command(
        name = "services",
        description = "Start and seed the local services on fixed ports, for `sam local invoke`, until Ctrl-C.",
        footer = {
            "%nExample:",
            "  courier-eta services",
            "  courier-eta invoke --services ingest events/clean.json    (in another terminal)",
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ServicesCommand implements Callable<Integer> {
    private static final Duration FLUSH_EVERY = Duration.ofSeconds(5);

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            defaultValue = Ports.LOOPBACK,
            description = "The IPv4 address to listen on (default: ${DEFAULT-VALUE}), such as the Docker bridge's."
                    + " The services check no credentials.")
    private InetAddress host;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep the history, the timeline and the quarantine in this folder.")
    private @Nullable Path out;

    @Mixin
    private SampleDeliveries seed;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        if (!(host instanceof Inet4Address && (host.isLoopbackAddress() || host.isSiteLocalAddress()))) {
            throw new UsageException("--host must be a loopback or private IPv4 address: the services are open to all");
        }
        Settings settings = Settings.from(System.getenv());
        refuseToWriteOverInputs(settings);
        List<Delivery> deliveries = seed.deliveries(settings);
        try (LocalStack stack =
                LocalStack.start(System.getenv(), archiveFolder(), Ports.FIXED.withHost(host.getHostAddress()))) {
            stack.deliveries().put(deliveries);
            SampleDeliveries.cache(stack);
            announce(stack, deliveries.size());
            while (true) {
                Thread.sleep(FLUSH_EVERY.toMillis());
                stack.archive().flush();
            }
        }
    }

    /** The Parquet files get new names, so only the quarantine can be an input. */
    private void refuseToWriteOverInputs(Settings settings) {
        if (out == null) {
            return;
        }
        List<Path> inputs = new ArrayList<>();
        if (seed.isGiven()) {
            inputs.add(spec.findOption("--deliveries").getValue());
        }
        inputs.addAll(InputProtection.filesOf(settings));
        InputProtection.refuse(out.resolve(LocalArchive.QUARANTINE), inputs, "--out");
    }

    private @Nullable Path archiveFolder() {
        try {
            return out == null ? null : Files.createDirectories(out);
        } catch (IOException e) {
            throw new UsageException("--out " + out + " is not a folder, and cannot be made one", e);
        }
    }

    private void announce(LocalStack stack, int deliveries) {
        Resources resources = stack.settings().resources();
        PrintWriter terminal = spec.commandLine().getOut();
        terminal.printf("DynamoDB  %s  rows in %s%n", stack.endpoints().dynamoDb(), resources.etasTable());
        terminal.printf(
                "Data API  %s  %d deliveries in %s%n",
                stack.endpoints().dataApi(), deliveries, resources.database().deliveriesTable());
        terminal.printf(
                "Firehose  %s  writes to %s%n",
                stack.endpoints().firehose(), stack.archive().folder());
        terminal.printf(
                "Bus       %s  its events are printed here%n", stack.endpoints().eventBridge());
        stack.bus().listen(event -> terminal.printf("%s%n", event).flush());
        terminal.printf("Ready. Ctrl-C stops them.%n").flush();
    }
}
