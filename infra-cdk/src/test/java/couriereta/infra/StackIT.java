package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.FUNCTIONS;
import static couriereta.infra.Synthesized.SANDBOX;
import static couriereta.infra.Synthesized.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.CalibrationFile;
import couriereta.lambda.mapping.MappingFile;
import couriereta.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackIT {

    @ParameterizedTest
    @EnumSource
    void synthesizesWithoutALookUpOrAFinding(Synthesized stack) throws IOException {
        Path folder = stack.assembly().folder();
        String nagReport = "AwsSolutions-" + stack.assembly().stack().getStackName() + "-NagReport.csv";

        assertThat(stack.assembly().stack().getMessages())
                .extracting(
                        message -> message.getId() + " " + message.getEntry().getData())
                .filteredOn(message -> !message.contains("courier-eta:noSubscriber"))
                .allMatch(message -> message.contains("$420 a month") && message.contains("npx cdk destroy"))
                .hasSize(stack == Synthesized.SANDBOX ? 1 : 0);
        assertThat(read(folder.resolve("manifest.json")).has("missing")).isFalse();
        assertThat(read(folder.resolve("validation-report.json")).required("pluginReports"))
                .isEmpty();
        assertThat(Files.readString(folder.resolve(nagReport)))
                .contains("\"Compliant\"")
                .doesNotContain("Non-Compliant", "UNKNOWN");
    }

    @Test
    void existingModeCreatesNoNetworkClusterOrDatabase() {
        assertThat(EXISTING.assembly().template().path("Resources").findValuesAsText("Type"))
                .noneMatch(type -> type.matches("AWS::(EC2|MSK|RDS)::.*|Custom::.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "refresh", "watch", "notify"})
    void functionsStartFromASnapshotBehindTheirAlias(String name) {
        JsonNode function = EXISTING.properties(name);

        assertThat(function.path("Runtime").asText()).isEqualTo("java21");
        assertThat(EXISTING.texts(function.path("Architectures"))).containsExactly("arm64");
        assertThat(function.at("/SnapStart/ApplyOn").asText()).isEqualTo("PublishedVersions");
        assertThat(function.path("Timeout").asInt()).isBetween(30, 59);
        assertThat(EXISTING.all("Lambda::Version"))
                .containsKey(EXISTING.properties(name + "Alias")
                        .at("/FunctionVersion/Fn::GetAtt/0")
                        .asText());
    }

    /** Lambda deletes a snapshot after 14 idle days, and fails the next call. */
    @Test
    void onlyAFunctionThatIsCalledEachDayStartsFromASnapshot() {
        List<String> scheduled = CUSTOMIZED.all("Events::Rule").values().stream()
                .filter(rule -> rule.path("ScheduleExpression").asText().matches("rate\\(1 (minute|day)\\)"))
                .map(rule -> CUSTOMIZED.text(rule.at("/Targets/0/Arn")))
                .toList();

        assertThat(CUSTOMIZED.all("Lambda::Function").entrySet())
                .filteredOn(function ->
                        function.getValue().at("/SnapStart/ApplyOn").asText().equals("PublishedVersions"))
                .extracting(function -> "<" + function.getKey() + "Alias>")
                .containsExactlyInAnyOrderElementsOf(scheduled);
        assertThat(List.of("restore", "slack", "board"))
                .extracting(name ->
                        CUSTOMIZED.properties(name).at("/SnapStart/ApplyOn").asText())
                .containsOnly("None");
    }

    @Test
    void refreshAndWatchRunEachMinuteAndNeverTwice() {
        assertThat(EXISTING.all("Events::Rule").values())
                .extracting(rule -> rule.path("ScheduleExpression").asText() + EXISTING.text(rule.at("/Targets/0/Arn")))
                .containsOnlyOnce("rate(1 minute)<refreshAlias>", "rate(1 minute)<watchAlias>");
        assertThat(EXISTING.all("Lambda::EventInvokeConfig").values())
                .extracting(config -> config.path("MaximumRetryAttempts").asText())
                .containsExactly("0", "0");
    }

    @Test
    void everyLogExpires() {
        assertThat(SANDBOX.all("Logs::LogGroup").values()).isNotEmpty().allMatch(logs -> logs.has("RetentionInDays"));
        assertThat(FUNCTIONS).allMatch(name -> SANDBOX.properties(name).has("LoggingConfig"));
    }

    @Test
    void settingsFromContextReachAllFunctions() {
        assertThat(FUNCTIONS)
                .allSatisfy(name ->
                        assertThat(CUSTOMIZED.environment(name)).containsEntry("ETA_TIME_ZONE", "Europe/Madrid"));
    }

    @Test
    void theCalibrationAndTheMappingAreWhereTheSettingsSay() {
        for (String name : FUNCTIONS) {
            assertThat(CalibrationFile.read(inLayers(name, "ETA_CALIBRATION")))
                    .isEqualTo(CalibrationFile.read(Project.ROOT.resolve("samples/calibration.json")));
            assertThat(MappingFile.load(inLayers(name, "ETA_MAPPING").toString())
                            .own())
                    .hasSize(1);
        }
        assertThat(EXISTING.environment("ingest")).doesNotContainKeys("ETA_CALIBRATION", "ETA_MAPPING");
    }

    /** The file that this variable names, in whichever of the function's layers has it. */
    private static Path inLayers(String function, String variable) {
        Path inLayer = Path.of("/opt")
                .relativize(Path.of(CUSTOMIZED.environment(function).get(variable)));
        return CUSTOMIZED.layers(function).stream()
                .map(layer -> layer.resolve(inLayer))
                .filter(Files::exists)
                .findAny()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void noRoleHasAManagedPolicyOrAWildcardAction(Synthesized stack) {
        for (String name : stack.pipeline()) {
            String role = stack.properties(name).at("/Role/Fn::GetAtt/0").asText();
            assertThat(stack.properties(role).has("ManagedPolicyArns")).isFalse();
            assertThat(stack.grants(name))
                    // The CDK's grant to a queue under the customer's key has two families of actions on that key.
                    .filteredOn(grant -> grant.contains("*") && !grant.endsWith(Synthesized.KEY))
                    .allMatch(grant -> grant.matches("(ec2:\\w+|kms:Decrypt|dynamodb:ListStreams) \\*"));
        }
    }

    @Test
    void refreshMayDecryptOnlyTheDatabasesSecret() {
        assertThat(EXISTING.grants("refresh")).contains("secretsmanager:GetSecretValue " + Synthesized.DATABASE_SECRET);
        assertThat(EXISTING.statements("refresh"))
                .filteredOn(statement -> statement.path("Action").asText().equals("kms:Decrypt"))
                .extracting(statement -> statement
                        .at("/Condition/StringEquals/kms:EncryptionContext:SecretARN")
                        .asText())
                .containsExactly(Synthesized.DATABASE_SECRET);
    }

    @Test
    void destroyingTheSandboxLeavesNothingThatCostsMoney() {
        assertThat(kept(SANDBOX)).containsOnly("AWS::MSK::Topic", "AWS::Logs::LogStream");
        assertThat(SANDBOX.properties("EtasTable")
                        .path("DeletionProtectionEnabled")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void destroyingARealStageKeepsWhatCannotBeRebuilt() {
        JsonNode etas = CUSTOMIZED.properties("EtasTable");

        assertThat(List.of("EtasTable", "ArchiveBucket", "FixTopic"))
                .extracting(CUSTOMIZED::resource)
                .allSatisfy(resource -> {
                    assertThat(resource.path("DeletionPolicy").asText()).isEqualTo("Retain");
                    assertThat(resource.path("UpdateReplacePolicy").asText()).isEqualTo("Retain");
                });
        assertThat(etas.path("DeletionProtectionEnabled").asBoolean()).isTrue();
        assertThat(etas.at("/PointInTimeRecoverySpecification/PointInTimeRecoveryEnabled")
                        .asBoolean())
                .isTrue();
    }

    private static List<String> kept(Synthesized stack) {
        return stack.assembly()
                .template()
                .path("Resources")
                .valueStream()
                .filter(resource ->
                        !resource.path("DeletionPolicy").asText("Delete").equals("Delete"))
                .map(resource -> resource.path("Type").asText())
                .toList();
    }
}
