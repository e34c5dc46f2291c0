package couriereta.archive;

import couriereta.lambda.aws.Account;
import couriereta.local.ScratchFolder;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import picocli.CommandLine.Option;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.GetFunctionConfigurationResponse;
import software.amazon.awssdk.services.lambda.model.Layer;

/** The option that says whose settings a command goes by, and the way to those of a stage's functions. */
public final class DeployedSettings {
    private static final String LAYERS = "/opt/";

    /** The database's URL may name the file of its CA. */
    private static final List<Setting> NAMING_FILES = List.of(Setting.MAPPING, Setting.CALIBRATION, Setting.DB_URL);

    @Option(
            names = "--own-settings",
            description = "Go by this shell's ETA_* variables, not by those of the stage's functions.")
    private boolean own;

    /** A mapping or calibration that the functions have as a layer is fetched into {@code scratch}. */
    public Settings of(String stage, Account account, ScratchFolder scratch) {
        return Settings.from(
                own ? named(stage, System.getenv()) : variablesOf(stage, account, scratch, ", or else --own-settings"));
    }

    /** Those of the stage's ingest. {@code otherwise} goes on from the permissions that a failure names. */
    public static Map<String, String> variablesOf(
            String stage, Account account, ScratchFolder scratch, String otherwise) {
        try (LambdaClient lambda = client(LambdaClient.builder(), account)) {
            GetFunctionConfigurationResponse function = function(lambda, stage, "ingest");
            Map<String, String> variables = named(stage, function.environment().variables());
            // Whoever may not read the registry's secret can bring a login of their own.
            variables.compute(Setting.SCHEMA_REGISTRY_LOGIN.variable(), (name, none) -> System.getenv(name));
            fetchLayers(lambda, function, variables, scratch);
            return variables;
        } catch (SdkException | IOException failure) {
            throw new UsageException(
                    "cannot read the settings of stage " + stage + " (" + failure.getMessage()
                            + "). Check --stage and --region. It takes"
                            + " lambda:GetFunctionConfiguration and lambda:GetLayerVersion" + otherwise + ".",
                    failure);
        }
    }

    /** Copies the files that the variables name in the function's layers into {@code scratch}, and names the copies. */
    public static void fetchLayers(
            LambdaClient lambda,
            GetFunctionConfigurationResponse function,
            Map<String, String> variables,
            ScratchFolder scratch)
            throws IOException {
        for (Layer layer : function.layers()) {
            if (NAMING_FILES.stream()
                    .anyMatch(setting ->
                            variables.getOrDefault(setting.variable(), "").contains(LAYERS))) {
                unpack(
                        URI.create(lambda.getLayerVersionByArn(request -> request.arn(layer.arn()))
                                .content()
                                .location()),
                        variables,
                        scratch);
            }
        }
    }

    public static GetFunctionConfigurationResponse function(LambdaClient lambda, String stage, String name) {
        return lambda.getFunctionConfiguration(
                request -> request.functionName(nameIn(stage, name)).qualifier("live"));
    }

    /** As the stack names its parts. */
    public static String nameIn(String stage, String part) {
        return "courier-eta-" + stage + "-" + part;
    }

    public static Map<String, String> named(String stage, Map<String, String> variables) {
        Map<String, String> named = new HashMap<>(variables);
        named.put(Setting.STAGE.variable(), stage);
        return named;
    }

    public static <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C client(
            B builder, Account account) {
        account.wire(builder);
        return builder.httpClientBuilder(UrlConnectionHttpClient.builder()).build();
    }

    private static void unpack(URI layer, Map<String, String> variables, ScratchFolder scratch) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(layer.toURL().openStream())) {
            for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
                for (Setting setting : NAMING_FILES) {
                    String value = variables.getOrDefault(setting.variable(), "");
                    if (!file.isDirectory() && value.contains(LAYERS + file.getName())) {
                        Path copy = scratch.resolve(
                                String.valueOf(Path.of(file.getName()).getFileName()));
                        Files.copy(zip, copy);
                        variables.put(setting.variable(), value.replace(LAYERS + file.getName(), copy.toString()));
                    }
                }
            }
        }
    }
}
