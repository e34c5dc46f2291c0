package couriereta.training.publish;

import couriereta.archive.DeployedSettings;
import couriereta.lambda.ModelFile;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.ScratchFolder;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A deployed stage's models, and the settings under which it uses them. */
public final class StageModels implements AutoCloseable {
    private final Map<String, String> variables;
    private final AwsClients clients;
    private final Publisher publisher;

    private StageModels(Map<String, String> variables, AwsClients clients, Publisher publisher) {
        this.variables = variables;
        this.clients = clients;
        this.publisher = publisher;
    }

    /** The stage's files are fetched into {@code scratch}. */
    public static StageModels open(String stage, Account account, ScratchFolder scratch) {
        // A name that no stage can have is refused before any call.
        Settings.from(DeployedSettings.named(stage, Map.of()));
        Map<String, String> variables = DeployedSettings.variablesOf(stage, account, scratch, "");
        if (!variables.containsKey(Setting.MODELS_TABLE.variable())) {
            throw new UsageException(
                    "stage " + stage + " runs a release that takes no published models; deploy this one first");
        }
        Settings settings = Settings.from(variables);
        ModelFile deployed = ModelFile.deployed(settings);
        AwsClients clients = new AwsClients((service, builder) -> account.wire(builder), List.of());
        try {
            return new StageModels(
                    variables,
                    clients,
                    Publisher.read(new Platform(settings, Clock.systemUTC(), clients, line -> {}), deployed));
        } catch (RuntimeException failure) {
            clients.close();
            throw failure;
        }
    }

    public Publisher publisher() {
        return publisher;
    }

    /** The stage's variables, with a copy of the model in use, which is made at {@code copy}, as their calibration. */
    public Map<String, String> variablesWith(Publisher.InUse inUse, Path copy) throws IOException {
        Map<String, String> own = new HashMap<>(variables);
        ModelFile file = inUse.file();
        own.put(
                Setting.CALIBRATION.variable(),
                file == null ? "" : Files.write(copy, file.bytes()).toString());
        return own;
    }

    @Override
    public void close() {
        clients.close();
    }
}
