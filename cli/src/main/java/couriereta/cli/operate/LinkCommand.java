package couriereta.cli.operate;

import couriereta.archive.AwsOptions;
import couriereta.archive.DeployedSettings;
import couriereta.cli.live.LinkFolder;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.tracking.KeyStorage;
import couriereta.lambda.tracking.LinkKeys;
import couriereta.lambda.tracking.SecretKeyStorage;
import couriereta.local.Endpoints;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.text.Found;
import couriereta.text.Ids;
import couriereta.tracking.TrackedDelivery;
import couriereta.tracking.Tracking;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import software.amazon.awssdk.core.exception.SdkException;

/** {@code courier-eta link}. */
@Command(
        name = "link",
        description = "Print a delivery's tracking link, or change the key of all links.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta link DEL-1001 --stage prod",
            "  courier-eta link DEL-1001 --from pilot",
            "  courier-eta link --rotate --stage prod"
        })
public final class LinkCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "DELIVERY_ID",
            description = "An open delivery, or one that has just ended.")
    private @Nullable String deliveryId;

    @Option(names = "--rotate", description = "Make a new key. Links of the present key go on working; older ones end.")
    private boolean rotate;

    @Option(names = "--end-all", description = "Make a new key, and end every link that has been sent.")
    private boolean endAll;

    @Option(names = "--stage", paramLabel = "NAME", description = "A deployed stage.")
    private @Nullable String stage;

    @Option(names = "--from", paramLabel = "DIR", description = "A pilot's --data, or the folder that a demo prints.")
    private @Nullable Path from;

    @Mixin
    private AwsOptions aws = new AwsOptions();

    @Override
    public void run() {
        if (Stream.of(deliveryId != null, rotate, endAll).filter(given -> given).count() != 1) {
            throw new UsageException("give one of a delivery's id, --rotate and --end-all");
        }
        if (deliveryId != null && !Ids.isId(deliveryId.strip())) {
            throw new UsageException("a delivery's id has 1 to " + Ids.MAX_LENGTH + " printable characters");
        }
        String answer;
        if (from != null && stage == null) {
            answer = inFolder(from);
        } else if (stage != null && from == null) {
            answer = inStage(stage);
        } else {
            throw new UsageException("give either --stage or --from");
        }
        spec.commandLine().getOut().println(answer);
    }

    private String inFolder(Path path) {
        LinkFolder folder = LinkFolder.in(path);
        if (deliveryId == null) {
            return changeKey(folder);
        }
        LinkFolder.Run run = folder.running();
        if (run == null) {
            throw new UsageException("nothing is running on " + path + "; start the pilot, and try again");
        }
        Settings settings = Settings.from(Map.of(Setting.DESTINATIONS_TABLE.variable(), run.destinationsTable()));
        Platform platform = Endpoints.allAt(URI.create(run.tables())).platform(settings, Clock.systemUTC(), line -> {});
        try {
            return folder.read().link(run.pageUrl(), find(deliveryId, platform));
        } catch (SdkException failure) {
            throw new UsageException("cannot read the tables of " + path + " (" + failure.getMessage() + ")", failure);
        } finally {
            platform.clients().close();
        }
    }

    private String inStage(String name) {
        // A name that no stage can have is refused before any call.
        Settings.from(DeployedSettings.named(name, Map.of()));
        Account account = aws.account();
        try (AwsClients clients = new AwsClients((service, builder) -> account.wire(builder), List.of())) {
            Settings settings = Settings.from(DeployedSettings.function(clients.lambda(), name, "notify")
                    .environment()
                    .variables());
            Resources.Links links = settings.resources().links();
            if (links.pageUrl().isEmpty()) {
                throw new UsageException("stage " + name + " has no tracking links; deploy it with -c tracking=true");
            }
            KeyStorage keys = new SecretKeyStorage(clients, links.secretArn());
            return deliveryId == null
                    ? changeKey(keys)
                    : keys.read()
                            .link(
                                    links.pageUrl(),
                                    find(deliveryId, new Platform(settings, Clock.systemUTC(), clients, line -> {})));
        } catch (SdkException failure) {
            throw new UsageException(
                    "cannot use stage " + name + " (" + failure.getMessage()
                            + "). Check --stage and --region. It takes lambda:GetFunctionConfiguration, secretsmanager:GetSecretValue and "
                            + (deliveryId == null ? "secretsmanager:PutSecretValue." : "dynamodb:BatchGetItem."),
                    failure);
        }
    }

    private String changeKey(KeyStorage keys) {
        keys.write(endAll ? LinkKeys.random() : keys.read().rotated());
        return endAll
                ? "Every link that was sent ends within a minute. Later events carry new links."
                : "Later events carry new links. Those of the last key work until the next rotation, and older ones end.";
    }

    private static TrackedDelivery find(String typed, Platform platform) {
        String id = typed.strip();
        List<String> spellings =
                Stream.concat(Stream.of(id), Ids.otherSpellings(id).stream()).toList();
        Found<Delivery> found = platform.stores(platform.calls(Duration.ofSeconds(30)))
                .destinations()
                .find(Set.copyOf(spellings));
        return spellings.stream()
                .flatMap(spelling -> Stream.ofNullable(found.get(spelling)))
                .filter(delivery ->
                        !Tracking.hasEnded(delivery, platform.clock().instant()))
                .map(TrackedDelivery::of)
                .findFirst()
                .orElseThrow(() -> new UsageException("no delivery " + id + " is open or has just ended"));
    }
}
