package couriereta.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.cli.AllCommands;
import couriereta.cli.ChildJvm;
import couriereta.cli.CourierEta;
import couriereta.lambda.ModelFile;
import couriereta.lambda.TestModels;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.ModelTable;
import couriereta.lambda.dynamo.Table;
import couriereta.terminal.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code model} and {@code calibrate --publish} on a stage. */
class ModelCommandIT extends StageFixture {
    private static final Path SAMPLE = Cli.PROJECT.resolve("samples/retrain");

    @TempDir
    Path folder;

    @BeforeAll
    static void fillTheArchive(@TempDir Path shift) throws IOException {
        AllCommands.run("simulate", "--couriers=40", "--minutes=70", "--interval=30", "--out=" + shift);
        Path out = shift.resolve("out");
        AllCommands.run(
                "replay",
                shift.resolve("events.jsonl"),
                "--deliveries=" + shift.resolve("deliveries.csv"),
                "--out=" + out);
        for (String table : List.of("history", "timeline")) {
            FileUtils.copyDirectory(
                    out.resolve(table).toFile(), bucket.resolve(table).toFile());
        }
    }

    @BeforeEach
    void deploy() {
        stack.dynamo().clear();
        deployed.clear();
        deployed.put("ETA_MODELS_TABLE", stack.settings().resources().modelsTable());
        mapping = null;
    }

    @Test
    void showsTheModelInUseAndGoesBackToTheDeployedFile() throws IOException {
        assertThat(run("model").out()).isEqualToIgnoringNewLines("Stage dev uses no model.");
        Path file = TestModels.withUrbanFactor(2, folder);
        Path other = TestModels.withUrbanFactor(3, folder);
        String id = ModelFile.read(other).id();
        deployed.put("ETA_CALIBRATION", file.toString());

        assertThat(run("model", "--use=" + other).out())
                .contains(
                        "Stage dev will use model " + id,
                        "Roads of factor 3.",
                        ModelFile.read(file).id() + "  the calibration file");
        run("model", "--use=" + other);
        assertThat(status().get("in_use").asText()).isEqualTo(id);
        assertThat(status().get("published"))
                .as("the same file twice is one step")
                .hasSize(1);
        run("model", "--save=" + folder.resolve("saved.json"));
        assertThat(folder.resolve("saved.json")).hasSameBinaryContentAs(other);
        assertThat(run("model", "--save=" + file).err()).contains("exists already");

        assertThat(run("model", "--back").out()).contains(ModelFile.read(file).id() + " (the calibration file)");
        assertThat(run("model", "--back").err()).contains("no model is published");
    }

    @Test
    void saysThatAPublishedModelIsBroken() throws IOException {
        run("model", "--use=" + TestModels.withUrbanFactor(2, folder));
        ModelTable table = ModelTable.of(
                stack.dynamo().client(), stack.settings().resources(), new Calls(1, Duration.ofMinutes(1)));
        table.deleteFile(table.read().history().models().get(0));

        Cli shown = run("model");

        assertThat(shown.exitCode()).isOne();
        assertThat(shown.out()).contains("no model", "WRONG", "its file is missing");
    }

    @Test
    void mistakesChangeNothing() throws IOException {
        assertThat(run("model", "--use=" + Files.writeString(folder.resolve("bad.json"), "{}"))
                        .err())
                .contains("it has no format");
        assertThat(run("model", "--back", "--reset").err()).contains("at most one of");
        assertThat(AllCommands.run("model").err()).contains("either --stage or --from");
        assertThat(AllCommands.run("calibrate", "--from=" + bucket, "--publish").err())
                .contains("--publish goes with --stage");
        assertThat(run("calibrate", "--publish", "--out=x.json").err()).contains("neither --out nor --calibration");
        deployed.clear();
        assertThat(run("calibrate", "--publish").err()).contains("deploy this one first");
        assertThat(stack.dynamo().items(Table.MODELS)).isEmpty();
    }

    @Test
    void modelOfAnHourIsComparedWithThePublishedOneAndNotPublished() throws IOException {
        deployed.put("ETA_CALIBRATION", TestModels.withUrbanFactor(2, folder).toString());
        run("model", "--use=" + TestModels.withUrbanFactor(3, folder));
        String id = status().get("in_use").asText();

        JsonNode figures = JSON.readTree(run("calibrate", "--publish", "--json").out());

        assertThat(figures.get("compared_with").asText()).isEqualTo(id);
        assertThat(figures.get("better").asBoolean()).isFalse();
        assertThat(figures.get("published").isNull()).isTrue();
        assertThat(status().get("in_use").asText()).isEqualTo(id);
    }

    /** With {@code --force}, since an hour's data is never better. */
    @Test
    void sampleJobPublishesWithTheRightsOfItsPolicyAndNeedsThemAll() throws IOException {
        mapping = "schemas:\n  - {name: own, when: /who, driver_id: /who, timestamp: /at, lat: /y, lon: /x}\n";
        deployed.put("ETA_MAPPING", "/opt/mapping.yaml");
        String line = Files.readString(SAMPLE.resolve("crontab"))
                .replace("prod", "dev")
                .replaceAll("(?s).*/courier-eta (.*?) >>.*", "$1");
        Map<String, String> variables = new HashMap<>(Map.of(
                "CLASSPATH",
                        System.getProperty("java.class.path")
                                + File.pathSeparator
                                + CallLog.installIn(folder.resolve("log")),
                "AWS_ENDPOINT_URL", System.getProperty("aws.endpointUrl"),
                "AWS_ENDPOINT_URL_S3", System.getProperty("aws.endpointUrlS3"),
                "AWS_ENDPOINT_URL_DYNAMODB", System.getProperty("aws.endpointUrlDynamoDb")));

        String output;
        try (ChildJvm job = ChildJvm.start(folder, variables, CourierEta.class, (line + " --force").split(" "))) {
            assertThat(job.awaitExit()).as(job.output()).isZero();
            output = job.output();
        }

        assertThat(output)
                .contains("The stage will use model " + status().get("in_use").asText(), "in place of no model");
        List<String> calls = output.lines()
                .filter(printed -> printed.contains(CallLog.MARK))
                .map(printed -> printed.substring(printed.indexOf(CallLog.MARK) + CallLog.MARK.length()))
                .toList();
        List<String> grants = grantsOfThePolicy();
        assertThat(calls).allMatch(call -> grants.stream().anyMatch(call::matches));
        assertThat(grants).allMatch(grant -> calls.stream().anyMatch(call -> call.matches(grant)));
    }

    /** As patterns of {@link CallLog}'s lines. */
    private static List<String> grantsOfThePolicy() throws IOException {
        List<String> grants = new ArrayList<>();
        for (JsonNode statement : JSON.readTree(
                        Files.readString(SAMPLE.resolve("policy.json")).replace("prod", "dev"))
                .get("Statement")) {
            for (JsonNode action : statement.get("Action")) {
                for (JsonNode arn : statement.get("Resource")) {
                    String name = arn.asText().replaceFirst("arn:aws:\\w+:[\\w-]*:\\d*:(table/|function:|layer:)?", "");
                    grants.add(action.asText() + " " + name.replace("*", ".*"));
                }
            }
        }
        return grants;
    }

    private static JsonNode status() throws IOException {
        return JSON.readTree(run("model", "--json").out());
    }
}
