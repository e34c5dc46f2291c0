package couriereta.cli.demo;

import couriereta.board.Access;
import couriereta.cli.live.LiveOptions;
import couriereta.cli.live.LivePipeline;
import couriereta.cli.live.LiveRun;
import couriereta.cli.live.StopSignal;
import couriereta.local.LocalStack;
import couriereta.local.kafka.LocalBroker;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.settings.Settings;
import couriereta.simulator.FleetOptions;
import couriereta.simulator.FleetShape;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Run the pipeline live, with a local Kafka, a simulated Madrid fleet and the dispatch board.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta demo",
            "  courier-eta demo --fleet parcels",
            "  courier-eta demo --webhook http://127.0.0.1:9000/events",
            "  courier-eta demo --couriers 0 --deliveries orders.csv --kafka-port 9092"
        })
public final class DemoCommand implements Runnable {
    private static final int PARTITIONS = 6;
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Mixin
    private FleetOptions fleet = new FleetOptions();

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            description = "A CSV of your own deliveries, as for replay, to send your own fixes for.")
    private @Nullable Path deliveriesFile;

    @Option(
            names = "--kafka-port",
            paramLabel = "N",
            description = "The broker's port on 127.0.0.1 (default: any free one).")
    private int kafkaPort;

    @Mixin
    private LiveOptions live = new LiveOptions();

    @Override
    @SuppressWarnings("try") // some parts are only started and stopped
    public void run() {
        FleetShape shape = fleet.shape();
        Map<String, String> environment = live.environment();
        Settings settings = Settings.from(environment);
        var ownDeliveries = new DeliverySchedule(readDeliveries(settings), twoPolls(settings));

        spec.commandLine().getOut().println("Starting DynamoDB, PostgreSQL and Kafka on 127.0.0.1 ...");
        try (var stop = new StopSignal();
                LocalStack stack = LocalStack.start(environment);
                LiveRun run = LiveRun.start(
                        stack, live, new Access(), "Demo", spec.commandLine().getOut(), stop)) {
            var ownOrders = new OrderBacklog(stack.deliveries());
            follow(ownDeliveries, ownOrders);
            try (var broker = LocalBroker.start(kafkaPort, PARTITIONS);
                    var couriers = new RunningFleet(shape, stack, broker, run.commentary()::failed);
                    var pipeline = LivePipeline.start(
                            stack,
                            new LivePipeline.Sources(LocalBroker.fixesAt(broker.address())),
                            live.batching(),
                            run::linkOf,
                            List.of(run.commentary()))) {
                run.every("--deliveries", SECOND, () -> follow(ownDeliveries, ownOrders));
                spec.commandLine()
                        .getOut()
                        .printf(
                                """

                          Board       %s
                          Kafka       %s, topic %s
                          Quarantine  %s
                          Tracking    courier-eta link DELIVERY_ID --from %s

                        Ctrl-C stops everything and discards the data.
                        """,
                                run.boardAddress(),
                                broker.address(),
                                LocalBroker.TOPIC,
                                stack.archive().quarantineFile(),
                                LiveRun.linkFolderOf(stack));
                stop.await();
            }
        }
    }

    private List<DeliverySpan> readDeliveries(Settings settings) {
        if (deliveriesFile == null) {
            return List.of();
        }
        List<DeliverySpan> rows =
                DeliveriesFile.read(deliveriesFile, settings, spec.commandLine().getErr());
        Instant now = Instant.now();
        long active = rows.stream().filter(row -> row.activeAt(now)).count();
        spec.commandLine()
                .getOut()
                .printf(
                        "%s: %d of %d deliveries are active now%s.%n",
                        deliveriesFile,
                        active,
                        rows.size(),
                        active < rows.size() ? ", going by created_at and delivered_at or completed_at" : "");
        return rows;
    }

    /** Long enough for refresh to see a row. */
    private static Duration twoPolls(Settings settings) {
        return (settings.changesEvery().isZero() ? Duration.ofMinutes(1) : settings.changesEvery()).multipliedBy(2);
    }

    private static void follow(DeliverySchedule schedule, OrderBacklog orders) {
        DeliverySchedule.Changes changes = schedule.advanceTo(Instant.now());
        orders.write(changes.put(), changes.removed());
    }
}
