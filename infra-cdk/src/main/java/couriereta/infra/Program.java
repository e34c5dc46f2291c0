package couriereta.infra;

import couriereta.settings.Resources;
import couriereta.settings.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.CfnCondition;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.Token;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.ILayerVersion;
import software.amazon.awscdk.services.lambda.LayerVersion;
import software.constructs.Construct;

/** What the functions share: the jar, the calibration and mapping files, and the environment. */
final class Program extends Construct {

    /** Where Lambda unpacks them. */
    static final String LAYERS = "/opt/";

    private static final List<String> ENDPOINT_VARIABLES = List.of(
            "AWS_ENDPOINT_URL_DYNAMODB",
            "AWS_ENDPOINT_URL_EVENTBRIDGE",
            "AWS_ENDPOINT_URL_FIREHOSE",
            "AWS_ENDPOINT_URL_LAMBDA",
            "AWS_ENDPOINT_URL_RDS_DATA",
            "AWS_ENDPOINT_URL_SECRETS_MANAGER",
            "AWS_ENDPOINT_URL_SQS");

    final Code jar;
    final List<ILayerVersion> layers = new ArrayList<>();
    final Map<String, String> environment;

    private final CfnCondition underSam;

    Program(Construct scope, FunctionSettings settings, Upstream upstream) {
        super(scope, "Program");
        jar = Code.fromAsset(
                BundledAssets.functionsJar(Shorthand.outputFolder(this)).toString());

        environment = new TreeMap<>(settings.variables());
        Resources resources = settings.resources();
        environment.put(Setting.ETAS_TABLE.variable(), resources.etasTable());
        environment.put(Setting.TRACKS_TABLE.variable(), resources.tracksTable());
        environment.put(Setting.DESTINATIONS_TABLE.variable(), resources.destinationsTable());
        environment.put(Setting.INCIDENTS_TABLE.variable(), resources.incidentsTable());
        environment.put(Setting.ACTIONS_TABLE.variable(), resources.actionsTable());
        environment.put(Setting.LOOKUP_TABLE.variable(), resources.lookupTable());
        environment.put(Setting.HISTORY_STREAM.variable(), resources.historyStream());
        environment.put(Setting.QUARANTINE_STREAM.variable(), resources.quarantineStream());
        // For every function, because erase goes by ingest's variables.
        upstream.ordersTopic().ifPresent(topic -> {
            environment.put(Setting.ORDERS_TOPIC.variable(), topic.name());
            environment.put(Setting.ORDERS_TABLE.variable(), resources.ordersTable());
        });
        settings.calibration()
                .ifPresent(file -> addLayer("Calibration", Setting.CALIBRATION, file, "calibration.json"));
        settings.mappingFile().ifPresent(file -> addLayer("Mapping", Setting.MAPPING, file, "mapping.yaml"));
        underSam = CfnCondition.Builder.create(this, "UnderSam")
                .expression(Fn.conditionEquals(Aws.URL_SUFFIX, "localhost"))
                .build();
        underSam.overrideLogicalId(Shorthand.logicalId(this, "UnderSam"));
        String endpoint = onlyUnderSam("http://sam-env-not-loaded.invalid");
        ENDPOINT_VARIABLES.forEach(variable -> environment.put(variable, endpoint));
    }

    private void addLayer(String id, Setting setting, Path file, String name) {
        layers.add(layerOf(id, file, name));
        environment.put(setting.variable(), LAYERS + name);
    }

    /** The JDBC drivers, which only refresh is to carry. */
    ILayerVersion drivers() {
        return layerOf("Drivers", BundledAssets.drivers(Shorthand.outputFolder(this)));
    }

    /** A layer, because such a file can outgrow the environment. */
    ILayerVersion layerOf(String id, Path file, String name) {
        Path folder = Shorthand.outputFolder(this)
                .resolve(Shorthand.logicalId(this, id).toLowerCase(Locale.ROOT) + "-layer");
        try {
            // Not Files.copy, which would keep a private file's mode, and Lambda reads it as another user.
            Files.write(Files.createDirectories(folder).resolve(name), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return layerOf(id, folder);
    }

    private ILayerVersion layerOf(String id, Path folder) {
        return LayerVersion.Builder.create(this, id)
                .code(Code.fromAsset(folder.toString()))
                .build();
    }

    /**
     * SAM overrides only variables that the template declares, and even an empty endpoint breaks the SDK. So the
     * endpoints exist only where the URL suffix is "localhost", which is SAM's value and no AWS partition's. Until
     * sam-env.json fills them in they lead nowhere, so a local run cannot fall through to a real account.
     */
    String onlyUnderSam(String value) {
        return Token.asString(Fn.conditionIf(underSam.getLogicalId(), value, Aws.NO_VALUE));
    }
}
