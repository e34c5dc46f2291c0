package couriereta.infra;

import static couriereta.infra.Synthesized.ROOT;
import static couriereta.infra.Synthesized.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.local.Ports;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SAM needs Docker, so this applies its rule for --env-vars by hand: it overrides what the template declares. */
class SamIT {
    private static final String ENV_FILE = "infra-cdk/sam-env.json";

    private final Map<String, String> services =
            Ports.FIXED.withHost("host.docker.internal").endpoints().environment(Map.of());

    @Test
    void samIsPointedAtTheSynthesizedSandbox() throws IOException {
        assertThat(Files.readAllLines(ROOT.resolve("samconfig.toml")))
                .contains(
                        "template_file = \"cdk.out/"
                                + SANDBOX.assembly().stack().getTemplateFile() + "\"",
                        "env_vars = \"" + ENV_FILE + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "refresh", "watch", "notify"})
    void underSamEveryCallGoesToTheLocalServices(String function) {
        Map<String, String> endpoints = new HashMap<>(services);
        endpoints.keySet().removeIf(name -> !name.startsWith("AWS_ENDPOINT_URL"));

        assertThat(endpoints).hasSize(7);
        assertThat(underSam(SANDBOX, function)).containsAllEntriesOf(endpoints);
    }

    @Test
    void underSamTheTablesStreamsAndDatabaseAreTheLocalOnes() {
        assertThat(Settings.from(underSam(SANDBOX, "refresh"))).isEqualTo(Settings.from(services));
    }

    @Test
    void underSamNeitherTheRealDatabaseNorTheRealRegistryIsRead() {
        assertThat(Settings.from(underSam(Synthesized.PRIVATE, "refresh")).resources())
                .isEqualTo(Settings.from(services).resources());
        assertThat(Settings.from(underSam(Synthesized.CONFLUENT, "orders")).resources())
                .extracting(resources -> resources.registry().url(), Resources::ordersTable)
                .containsExactly("", Settings.from(services).resources().ordersTable());
    }

    @ParameterizedTest
    @EnumSource
    void noEndpointReachesADeployedFunction(Synthesized stack) {
        assertThat(stack.texts(stack.assembly().template().at("/Conditions/UnderSam/Fn::Equals")))
                .containsExactly("<AWS::URLSuffix>", "localhost");
        for (String function : stack.pipeline()) {
            assertThat(stack.properties(function).findValues("Fn::If"))
                    .allMatch(choice -> choice.get(0).asText().equals("UnderSam"));
            assertThat(stack.environment(function).keySet()).allMatch(name -> name.startsWith("ETA_"));
        }
    }

    /** SAM takes this id before all else. Without it, it warns "Cannot detect function id" for each nested construct. */
    @ParameterizedTest
    @EnumSource
    void everyResourceTellsSamItsId(Synthesized stack) {
        assertThat(stack.assembly().template().path("Resources").properties())
                .isNotEmpty()
                .allSatisfy(resource -> assertThat(resource.getValue()
                                .at("/Metadata/SamResourceId")
                                .asText())
                        .isEqualTo(resource.getKey()));
    }

    private static Map<String, String> underSam(Synthesized stack, String function) {
        Map<String, String> variables = new HashMap<>();
        var overrides = Synthesized.read(ROOT.resolve(ENV_FILE)).path("Parameters");
        stack.properties(function)
                .at("/Environment/Variables")
                .properties()
                .forEach(declared -> variables.put(
                        declared.getKey(), overrides.path(declared.getKey()).asText(stack.text(declared.getValue()))));
        return variables;
    }
}
