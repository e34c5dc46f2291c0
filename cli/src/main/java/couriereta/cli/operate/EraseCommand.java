package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.archive.ArchiveFiles;
import couriereta.archive.ArchiveOptions;
import couriereta.archive.DeployedSettings;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.DynamoErasure;
import couriereta.lambda.orders.OrderErasure;
import couriereta.lambda.orders.OrderTable;
import couriereta.local.ScratchFolder;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import software.amazon.awssdk.core.exception.SdkException;

@Command(
        name = "erase",
        description = "Remove one courier's positions and id from a stage, or from a replay's results.",
        sortOptions = false,
        footer = {"%nExample:", "  courier-eta erase --courier DRV-0042 --stage prod --dry-run"})
public final class EraseCommand implements Callable<Integer> {
    private static final String OUT_OF_REACH = """
      This cannot reach:
        - the Kafka topics, until their retention has passed, and the orders database
        - backups: the rows' point-in-time recovery (35 days), the tables' streams (24 hours), and your own copies
        - events that were already sent to the bus, a webhook or Slack, or wait among the dead letters
        - Athena's results (7 days), and what Firehose set aside under errors/
        - what is still in Firehose or its backlog: run this again 15 minutes after the courier's last fix""";

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Option(names = "--courier", paramLabel = "ID", required = true, description = "The courier's whole id.")
    private String courier = "";

    @Mixin
    private ArchiveOptions archive = new ArchiveOptions();

    @Mixin
    private DeployedSettings deployed = new DeployedSettings();

    @Option(names = "--dry-run", description = "Only count.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Do not ask first.")
    private boolean yes;

    @Override
    public Integer call() throws IOException, SQLException {
        String id = Ids.clean(courier);
        if (id == null) {
            throw new UsageException("--courier is blank");
        }
        String stage = archive.stage();
        try (ScratchFolder scratch = new ScratchFolder();
                ArchiveFiles archiveFiles = archive.archiveFiles();
                ArchiveDatabase sql = new ArchiveDatabase(scratch)) {
            if (stage == null) {
                return erase(
                        id,
                        new ArchiveErasure(
                                archiveFiles, sql, id, FixDecoder.of(Settings.from(System.getenv())), scratch),
                        null,
                        null);
            }
            Account account = archive.account();
            Settings settings = deployed.of(stage, account, scratch);
            Supplier<Calls> calls = () -> new Calls(settings.parallelism(), Duration.ofMinutes(30));
            try (AwsClients clients = new AwsClients((service, builder) -> account.wire(builder), List.of())) {
                Platform platform = new Platform(settings, Clock.systemUTC(), clients, line -> {});
                return erase(
                        id,
                        new ArchiveErasure(
                                archiveFiles, sql, id, FixDecoder.of(settings, platform.registry()), scratch),
                        () -> new DynamoErasure(clients.dynamoDb(), settings.resources(), calls.get(), id),
                        settings.resources().ordersTopic().isEmpty()
                                ? null
                                : () -> new OrderErasure(
                                        OrderTable.of(clients, settings.resources(), calls.get()), id));
            } catch (SdkException failure) {
                throw new UsageException(
                        "cannot erase from the tables of stage " + stage + ": " + failure.getMessage()
                                + ". It is safe to run this again.",
                        failure);
            }
        }
    }

    private int erase(
            String id,
            ArchiveErasure files,
            @Nullable Supplier<DynamoErasure> tables,
            @Nullable Supplier<OrderErasure> orders)
            throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        DynamoErasure items = tables == null ? null : tables.get();
        ArchiveErasure.Findings found = files.search();
        Map<ArchiveErasure.Place, Long> counts = found.counts();
        if (items == null && counts.isEmpty()) {
            throw new UsageException(
                    "--from holds no history, timeline or quarantine; give a replay's --out, or the whole bucket");
        }
        out.printf("Of courier %s, there are:%n", Ids.printable(id));
        counts.forEach((place, count) -> out.printf("%,10d %s%n", count, place.title));
        if (found.doors() > 0) {
            out.printf(
                    "%,10d other events and rows with the door of a delivery of theirs, or of a courier erased before%n",
                    found.doors());
        }
        long total = found.doors()
                + counts.values().stream().mapToLong(Long::longValue).sum();
        if (orders != null) {
            int ordered = orders.get().items();
            out.printf("%,10d items in the table of orders%n", ordered);
            total += ordered;
        }
        if (items != null) {
            out.printf("%,10d items that hold their state%n%,10d rows%n", items.states(), items.rows());
            out.printf("%,10d items of dispatchers' actions and of finished stops%n", items.boardItems());
            total += items.states() + items.rows() + items.boardItems();
            if (items.assigned() > 0) {
                out.printf(
                        "The orders' source still gives them %d open deliveries. Reassign those first, or the id comes back.%n",
                        items.assigned());
            }
        }
        if (total == 0 || dryRun) {
            out.println(total == 0 ? "There is nothing to erase." : "Nothing was changed.");
        } else {
            confirm(out);
            if (orders != null) {
                orders.get().erase(Instant.now());
            }
            if (tables != null) {
                tables.get().erase(); // As they are now: the search and the question took their time.
            }
            files.erase();
            out.println("Erased.");
        }
        out.println(OUT_OF_REACH
                + (tables == null ? "\n  - a stage's states, rows and incidents, which take --stage" : ""));
        return ExitCode.OK;
    }

    private void confirm(PrintWriter out) throws IOException {
        if (yes) {
            return;
        }
        out.print("Erase all that for good? Type yes: ");
        out.flush();
        if (!"yes"
                .equalsIgnoreCase(String.valueOf(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine())
                        .strip())) {
            throw new UsageException("nothing was erased; answer yes, or give --yes");
        }
    }
}
