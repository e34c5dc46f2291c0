package couriereta.cli.invoke;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.dynamo.FlatItem;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.mapping.MappingFile;
import couriereta.local.Endpoints;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.recording.MappingOption;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code courier-eta invoke}. */
@Command(
        name = "invoke",
        description = {
            "Run one function of the packaged jar on one event, as Lambda would, without Docker.",
            "Prints its response, the rows of delivery_etas, the open incidents and any notifications as JSON; its log goes to stderr."
        },
        footer = {
            "%nExamples:",
            "  courier-eta invoke ingest events/clean.json",
            "  courier-eta invoke orders events/orders.json",
            "  courier-eta invoke watch events/scheduled.json",
            "  courier-eta invoke notify events/stream.json",
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InvokeCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FUNCTION", description = "One of ${COMPLETION-CANDIDATES}.")
    private Function function;

    @Parameters(index = "1", paramLabel = "EVENT", description = "A Lambda event as JSON; see events/.")
    private Path eventPath;

    @Option(
            names = "--services",
            description = "Use the running `courier-eta services`, which keep their state, instead of fresh ones.")
    private boolean useServices;

    @Option(names = "--keep-times", description = "Send ingest its event as it is, instead of moving its times to now.")
    private boolean keepTimes;

    @Mixin
    private SampleDeliveries seed;

    @Mixin
    private MappingOption mapping;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Map<String, String> variables = mapping.applyTo(System.getenv());
        Settings settings = Settings.from(variables);
        LambdaEvent event = LambdaEvent.read(eventPath);
        if ((function == Function.INGEST || function == Function.ORDERS) && !event.isFromKafka()) {
            throw new UsageException(eventPath + " has no \"records\", so it is no Kafka event; for fixes, use replay");
        }
        if ((function == Function.NOTIFY || function == Function.SLACK)
                && !event.json().path("Records").isArray()) {
            throw new UsageException(
                    eventPath + " has no \"Records\", so it is no event of a stream or a queue; see events/");
        }
        if (useServices) {
            return invoke(event, variables, runningServices(), List.of());
        }
        List<Delivery> deliveries = seed.deliveries(settings);
        try (LocalStack stack = LocalStack.start(variables)) {
            stack.deliveries().put(deliveries);
            if (function != Function.REFRESH && function != Function.ORDERS) {
                SampleDeliveries.cache(stack);
            }
            List<String> published = new CopyOnWriteArrayList<>();
            stack.bus().listen(published::add);
            return invoke(event, variables, stack.endpoints(), published);
        }
    }

    private Endpoints runningServices() {
        if (seed.isGiven()) {
            throw new UsageException("with --services, give --deliveries to `courier-eta services`");
        }
        try {
            new Socket(Ports.FIXED.host(), Ports.FIXED.dynamoDb()).close();
            return Ports.FIXED.endpoints();
        } catch (IOException e) {
            throw new UsageException(
                    "nothing answers at " + Ports.FIXED.endpoints().dynamoDb() + "; start `courier-eta services`", e);
        }
    }

    /** {@code published} fills with the bus's events while the function runs. */
    private int invoke(LambdaEvent event, Map<String, String> variables, Endpoints endpoints, List<String> published)
            throws IOException {
        Settings settings = Settings.from(variables);
        LambdaEvent sent = keepTimes || function == Function.ORDERS
                ? event
                : event.movedTo(Instant.now(), settings.timeZone(), MappingFile.load(settings.mapping()));
        PrintWriter log = spec.commandLine().getErr();
        PackagedFunction.Result result =
                PackagedFunction.invoke(function, sent.json(), endpoints.environment(variables), log::println);
        if (function == Function.ORDERS && !useServices && !result.failed()) {
            // Orders become rows only through refresh.
            Map<String, String> fromTopic = endpoints.environment(variables);
            fromTopic.put(Setting.ORDERS_TOPIC.variable(), "orders");
            PackagedFunction.Result refreshed = PackagedFunction.invoke(
                    Function.REFRESH, JsonNodeFactory.instance.objectNode(), fromTopic, log::println);
            result = refreshed.failed() ? refreshed : result;
        }

        ObjectMapper json = new ObjectMapper();
        ObjectNode output = json.createObjectNode().set(result.failed() ? "error" : "response", result.body());
        try (AwsClients clients =
                endpoints.platform(settings, Clock.systemUTC(), line -> {}).clients()) {
            output.putPOJO("rows", itemsOf(Table.ETAS, clients, settings.resources()));
            output.putPOJO("incidents", itemsOf(Table.INCIDENTS, clients, settings.resources()));
        }
        for (String notification : published) {
            output.withArrayProperty("notifications").add(json.readTree(notification));
        }
        spec.commandLine()
                .getOut()
                .println(json.writerWithDefaultPrettyPrinter().writeValueAsString(output));
        return result.failed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private static List<Map<String, Object>> itemsOf(Table table, AwsClients clients, Resources resources) {
        return clients.dynamoDb().scanPaginator(scan -> scan.tableName(table.nameIn(resources))).items().stream()
                .map(FlatItem::plain)
                .sorted(Comparator.comparing(item -> String.valueOf(item.get(table.partitionKey()))))
                .toList();
    }
}
