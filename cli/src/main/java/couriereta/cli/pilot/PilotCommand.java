package couriereta.cli.pilot;

import couriereta.board.Access;
import couriereta.cli.live.LiveOptions;
import couriereta.cli.live.LivePipeline;
import couriereta.cli.live.LiveRun;
import couriereta.cli.live.StopSignal;
import couriereta.lambda.Platform;
import couriereta.lambda.orders.OrderSources;
import couriereta.local.DataFolder;
import couriereta.local.LocalStack;
import couriereta.local.kafka.Subscription;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code courier-eta pilot}. */
@Command(
        name = "pilot",
        description = "Run the pipeline and the board live on your own Kafka and orders. It only reads from them.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta pilot --kafka broker:9093 --kafka-config client.properties \\",
            "    --orders jdbc:postgresql://db/orders --orders-config db.properties --data pilot",
            "  courier-eta pilot --kafka-config client.properties --topic gps --orders-topic orders --data pilot"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
public final class PilotCommand implements Callable<Integer> {
    private static final int MOST_REWIND_MINUTES = 7 * 24 * 60;
    private static final Duration FLUSH_EVERY = Duration.ofSeconds(30);
    private static final Duration MERGE_EVERY = Duration.ofMinutes(5);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(10);
    private static final Duration SCAN_TIME = Duration.ofMinutes(1);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--kafka",
            paramLabel = "HOST:PORT",
            description = "Your brokers, with commas between them. Default: bootstrap.servers in --kafka-config.")
    private @Nullable String servers;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A client.properties with TLS, the login and any schema registry.")
    private @Nullable Path clientFile;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic of fixes (default: ${DEFAULT-VALUE}).")
    private String topic = Resources.DEFAULT_TOPIC;

    @Option(
            names = "--rewind",
            paramLabel = "MINUTES",
            description = "On the first start, begin with the fixes of this long ago, not with the next one.")
    private int rewindMinutes;

    @Mixin
    private OrdersOptions orders = new OrdersOptions();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            description = "Keeps the state and the archive. Start on the same folder to go on.")
    private Path data;

    @Mixin
    private LiveOptions live = new LiveOptions();

    @Mixin
    private TrainingOptions training = new TrainingOptions();

    @Mixin
    private Access access = new Access();

    @Override
    public Integer call() {
        if (rewindMinutes < 0 || rewindMinutes > MOST_REWIND_MINUTES) {
            throw new UsageException(
                    "--rewind must be from 0 to %d minutes, not %d".formatted(MOST_REWIND_MINUTES, rewindMinutes));
        }
        if (topic.equals(orders.topic())) {
            throw new UsageException("--orders-topic and --topic must be two topics");
        }
        training.time();
        ClientProperties client = ClientProperties.read(clientFile);
        Map<String, String> environment = client.withRegistry(orders.applyTo(live.environment()));
        Settings settings = Settings.from(environment);
        Map<String, String> connection = client.connection(servers);
        access.check();
        try (DataFolder folder = DataFolder.open(data);
                KafkaCluster cluster = KafkaCluster.connect(connection)) {
            PilotTopic fixes = PilotTopic.find(cluster, topic, folder, "fixes");
            String ordersName = orders.topic();
            PilotTopic ordersTopic = ordersName == null ? null : PilotTopic.find(cluster, ordersName, folder, "orders");
            try (OrderSources database = orders.database(settings, environment)) {
                return run(new Inputs(cluster, fixes, ordersTopic, database), environment, folder);
            }
        }
    }

    /** The user's systems, each of which has answered once. */
    private record Inputs(
            KafkaCluster cluster,
            PilotTopic fixes,
            @Nullable PilotTopic ordersTopic,
            @Nullable OrderSources database) {
        void checkTopics() {
            fixes.check();
            if (ordersTopic != null) {
                ordersTopic.check();
            }
        }
    }

    @SuppressWarnings("try") // the pipeline is only started and stopped
    private int run(Inputs inputs, Map<String, String> environment, DataFolder folder) {
        PrintWriter out = spec.commandLine().getOut();
        try (var stop = new StopSignal();
                LocalStack stack = LocalStack.resume(environment, folder);
                LiveRun run = LiveRun.start(stack, live, access, "Pilot", out, stop)) {
            Diagnosis diagnosis = diagnosisOf(stack, run);
            run.every("Kafka", CHECK_EVERY, inputs::checkTopics);
            run.every("check", CHECK_EVERY, () -> diagnosis.review(Instant.now()));
            run.every("the archive", FLUSH_EVERY, stack.archive()::flush);
            run.every("the archive", MERGE_EVERY, () -> stack.archive().merge(Instant.now()));
            String model = training.start(stack, run, environment, folder);
            LivePipeline.Sources sources = subscribe(inputs, out);
            out.println("Reading the orders ...");
            try (var pipeline = LivePipeline.start(
                    stack, sources, live.batching(), run::linkOf, List.of(run.commentary(), diagnosis))) {
                out.printf(
                        """

                          Board  %s
                          Kafka  %s, group %s
                          Data   %s
                          Model  %s
                          Links  courier-eta link DELIVERY_ID --from %s

                        Ctrl-C stops it. The same command goes on from there.
                        """,
                        run.boardAddress(),
                        sources.fixes(),
                        sources.fixes().group(),
                        folder.path(),
                        model,
                        folder.path());
                if (stop.awaitOr(stack.dynamo().process().onExit())) {
                    return ExitCode.OK;
                }
                spec.commandLine().getErr().println("courier-eta: the local DynamoDB has ended; start the pilot again");
                return ExitCode.SOFTWARE;
            }
        }
    }

    private LivePipeline.Sources subscribe(Inputs inputs, PrintWriter out) {
        if (inputs.fixes().isResumed()) {
            out.println(
                    "Going on where " + data + " left off" + (rewindMinutes == 0 ? "." : ", so --rewind is not used."));
        }
        Subscription fixes = inputs.fixes()
                .subscribe(
                        () -> rewindMinutes == 0
                                ? inputs.cluster().latest(topic)
                                : inputs.cluster().since(topic, Instant.now().minus(Duration.ofMinutes(rewindMinutes))),
                        out::println);
        PilotTopic ordersTopic = inputs.ordersTopic();
        return new LivePipeline.Sources(
                fixes, inputs.database(), ordersTopic == null ? null : ordersTopic.subscribe(Map::of, out::println));
    }

    private static Diagnosis diagnosisOf(LocalStack stack, LiveRun run) {
        Platform platform = stack.platform(Clock.systemUTC(), line -> {});
        return new Diagnosis(
                stack.settings(),
                () -> platform.stores(platform.calls(SCAN_TIME))
                        .destinations()
                        .scan()
                        .deliveries()
                        .values(),
                run.commentary()::say);
    }
}
