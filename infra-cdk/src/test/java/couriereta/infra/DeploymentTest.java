package couriereta.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeploymentTest {
    private static final Map<String, Object> SANDBOX = Map.of("mode", "sandbox");
    private static final Map<String, Object> EXISTING = Map.of(
            "mode",
            "existing",
            "kafkaClusterArn",
            "arn:aws:kafka:eu-south-2:111122223333:cluster/fleet/5f1c-2",
            "databaseClusterArn",
            "arn:aws:rds:eu-south-2:111122223333:cluster:orders",
            "databaseSecretArn",
            "arn:aws:secretsmanager:eu-south-2:111122223333:secret:rds!cluster-7d52-a1B2c3",
            "databaseName",
            "orders",
            "ETA_TIME_ZONE",
            "UTC");
    private static final String SECRET = "arn:aws:secretsmanager:eu-south-2:111122223333:secret:hook-g7H8i9";
    private static final Map<String, Object> WEBHOOK =
            with(with(EXISTING, "webhookUrl", "https://example.com/events"), "webhookSecretArn", SECRET);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slackWebhookUrl       | http://hooks.example.com/hush       | an https:// address
            slackWebhookSecretArn | https://hooks.example.com/hush      | not its value
            webhookSecretArn      | Bearer hush                         | not its value
            webhookUrl            | https://example.com/*?token=hush    | an https:// address
            webhookUrl            | https://example.com/?token=hush     | webhookSecretArn
            ETA_SLACK_WEBHOOK_URL | https://hooks.example.com/hush      | slackWebhookUrl
            """)
    void whatMayBeASecretIsRefusedUnquoted(String key, String value, String expected) {
        refusal(with(EXISTING, key, value))
                .hasMessageContainingAll(key, expected)
                .hasMessageNotContaining("hush");
    }

    @Test
    void tagsMayBeAnObject() {
        assertThat(Deployment.read(with(EXISTING, "tags", Map.of("cost centre", 42)))
                        .governance()
                        .tags())
                .isEqualTo(Map.of("cost centre", "42"));
    }

    @ParameterizedTest
    @CsvSource({
        "startAt, yesterday",
        "startAt, 2026-03-02T09:00",
        "tags, dispatch",
        "tags, aws:name=x",
        "kmsKeyArn, alias/data",
        "provisionedPollers, 201",
        "alarmTopicArn, on-call",
        "boardTiles, https://tiles.example.com/map"
    })
    void valueThatCannotWorkIsRefusedByName(String key, String value) {
        refusal(with(EXISTING, key, value)).hasMessageContainingAll(key, value);
    }

    @Test
    void eventsMayBeTextOrAnArrayWithOrWithoutTheirPrefix() {
        assertThat(List.of(
                        "finished, arrived", List.of("courier-eta.arrived", "finished"), "none", List.of(), "all", " "))
                .map(value -> Deployment.read(with(SANDBOX, "busEvents", value))
                        .audience()
                        .busEvents()
                        .toString())
                .containsExactly("arrived,finished", "arrived,finished", "none", "none", "all", "all");
    }

    @ParameterizedTest
    @ValueSource(strings = {"busEvents", "webhookEvents"})
    void anUnknownEventIsNamedWithTheRealOnes(String key) {
        refusal(with(SANDBOX, key, "finished,incident_open"))
                .hasMessageContainingAll(key, "\"incident_open\"", "incident_opened");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            all      | none             | With webhookEvents=none the webhook would get nothing
            none     | all              | With busEvents=none the webhook would get nothing
            finished | finished,arrived | webhookEvents asks for arrived, which busEvents keeps off the bus
            """)
    void aWebhookCannotBeLeftWithoutItsEvents(String bus, String webhook, String message) {
        refusal(with(with(WEBHOOK, "busEvents", bus), "webhookEvents", webhook)).hasMessageStartingWith(message);
    }

    @Test
    void aWebhookThatChoosesNothingTakesWhatTheBusHas() {
        assertThat(Deployment.read(with(WEBHOOK, "busEvents", "finished"))
                        .audience()
                        .webhook())
                .hasValueSatisfying(
                        webhook -> assertThat(webhook.events().isAll()).isTrue());
    }

    @Test
    void slackCannotBeLeftWithoutItsIncidents() {
        Map<String, Object> slack = with(EXISTING, "slackWebhookSecretArn", SECRET);

        refusal(with(slack, "busEvents", "risk_changed,incident_opened"))
                .hasMessageStartingWith("Slack needs incident_worsened, which busEvents keeps off the bus");
        assertThat(Deployment.read(with(slack, "busEvents", "incident_opened,incident_worsened"))
                        .audience()
                        .slack())
                .isPresent();
    }

    @Test
    void theConstructsPropertiesChooseEventsAsTheKeysDo() {
        CourierEtaProps.Builder props =
                CourierEtaProps.builder().busEvents("arrived", "finished").webhookEvents("finished");
        WEBHOOK.forEach(props::option);

        assertThat(Deployment.read(props.build().context()))
                .isEqualTo(Deployment.read(
                        with(with(WEBHOOK, "busEvents", "arrived,finished"), "webhookEvents", "finished")));
    }

    @Test
    void aBusElsewhereIsRefused() {
        refusal(with(EXISTING, "eventBusArn", "arn:aws:events:us-east-1:111122223333:event-bus/all"))
                .hasMessageContaining("region and account");
    }

    @Test
    void theSandboxNeedsNothingElse() {
        Deployment deployment = Deployment.read(SANDBOX);

        assertThat(deployment.name()).isEqualTo("courier-eta-sandbox");
        assertThat(deployment.region()).contains("eu-west-1");
        assertThat(deployment.topic().create()).isTrue();
    }

    @Test
    void anExistingClusterDecidesTheRegionAndKeepsItsTopic() {
        Deployment deployment = Deployment.read(EXISTING);

        assertThat(deployment.name()).isEqualTo("courier-eta-prod");
        assertThat(deployment.region()).contains("eu-south-2");
        assertThat(deployment.topic().create()).isFalse();
    }

    @Test
    void valuesFromCdkJsonAndFromTheCommandLineAreTheSame() {
        assertThat(Deployment.read(with(with(EXISTING, "createTopic", true), "partitions", 12)))
                .isEqualTo(Deployment.read(with(with(EXISTING, "createTopic", "true"), "partitions", " 12 ")));
    }

    @Test
    void aPresetSetsDefaultsThatGivenValuesGoOver() {
        Deployment standard = Deployment.read(SANDBOX);
        Deployment fresh = Deployment.read(with(SANDBOX, "preset", "fresh"));
        Deployment tuned = Deployment.read(
                with(with(with(SANDBOX, "preset", "fresh"), "batchWindowSeconds", 3), "ETA_HOLD_SECONDS", 20));
        assertThat(List.of(standard, fresh, tuned))
                .map(each -> each.batchWindowSeconds() + " "
                        + Settings.from(each.settings().variables())
                                .rowWrites()
                                .hold()
                                .toSeconds())
                .containsExactly("15 0", "6 30", "3 20");
        refusal(with(SANDBOX, "preset", "fast")).hasMessageContaining("standard or fresh");
    }

    @Test
    void aBlankValueIsUnset() {
        assertThat(Deployment.read(with(SANDBOX, "alarmEmail", " "))).isEqualTo(Deployment.read(SANDBOX));
    }

    @Test
    void theCdksOwnKeysAreLeftAlone() {
        assertThat(Deployment.read(with(with(SANDBOX, "aws:cdk:enable-path-metadata", true), "cli-telemetry", false)))
                .isEqualTo(Deployment.read(SANDBOX));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mode",
                "kafkaClusterArn",
                "databaseClusterArn",
                "databaseSecretArn",
                "databaseName",
                "ETA_TIME_ZONE"
            })
    void aMissingValueIsNamed(String key) {
        refusal(with(EXISTING, key, "")).hasMessageStartingWith("Context value " + key + " is missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode                 | production                                                  | sandbox (creates
            kafkaClusterArn      | b-1.fleet.example:9098                                      | an ARN like arn:aws:kafka
            databaseClusterArn   | arn:aws:rds:eu-south-2:111122223333:db:orders-1             | cluster:NAME
            databaseClusterArn   | arn:aws:rds:eu-west-1:111122223333:cluster:orders           | region and account
            databaseClusterArn   | arn:aws:rds:eu-south-2:444455556666:cluster:orders          | region and account
            databaseSecretArn    | arn:aws:secretsmanager:eu-south-2:111122223333:secret:plain | six characters
            region               | eu-west-1                                                   | that of kafkaClusterArn
            topic                | driver location                                             | a topic's name
            createTopic          | yes                                                         | true or false
            capacity             | reserved                                                    | on-demand or provisioned
            alarmEmail           | a@example.com,b@example.com                                 | one e-mail address
            batchWindowSeconds   | 0                                                           | from 1 to 25
            batchWindowSeconds   | 26                                                          | from 1 to 25
            incidentsAlarm       | 0                                                           | from 1 to
            busEvents            | none,finished                                               | all, none, or some
            lagAlarm             | 30,000                                                      | a whole number
            retentionDays        | 99999999999                                                 | from 1 to 3650
            """)
    void aBadValueIsQuotedWithWhatWouldDo(String key, String value, String expected) {
        refusal(with(EXISTING, key, value)).hasMessageContainingAll(key, '"' + value + '"', expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 25})
    void theEndsOfARangeAreInIt(int seconds) {
        assertThat(Deployment.read(with(SANDBOX, "batchWindowSeconds", seconds)).batchWindowSeconds())
                .isEqualTo(seconds);
    }

    @Test
    void aMistypedKeyIsRefusedWithTheRealOnes() {
        refusal(with(SANDBOX, "alarmEmial", "a@example.com")).hasMessageContainingAll("alarmEmial", "alarmEmail");
        refusal(with(SANDBOX, "alarm-email", "a@example.com")).hasMessageContainingAll("alarm-email", "alarmEmail");
    }

    @Test
    void forgettingTheModeDoesNotBuildASandboxBesideTheRealCluster() {
        refusal(with(EXISTING, "mode", "sandbox")).hasMessageContainingAll("mode=sandbox", "kafkaClusterArn");
    }

    @ParameterizedTest
    @EnumSource(
            value = Setting.class,
            mode = EnumSource.Mode.MATCH_NONE,
            names = {
                "STAGE",
                "CALIBRATION",
                "MAPPING",
                "DB_.*",
                "ORDERS_TOPIC",
                "SCHEMA_REGISTRY_.*",
                "EVENT_BUS",
                "BUS_EVENTS",
                "SLACK_.*",
                "TRACKING_(URL|SECRET_ARN)"
            })
    void everySettingReachesTheFunctions(Setting setting) {
        String value = setting.defaultValue().isEmpty() ? "a-name" : setting.defaultValue();

        assertThat(Deployment.read(with(SANDBOX, setting.variable(), value))
                        .settings()
                        .variables())
                .containsEntry(setting.variable(), value);
    }

    @Test
    void aSettingThatTheStackWorksOutPointsToItsKey() {
        refusal(with(SANDBOX, "ETA_STAGE", "test")).hasMessageContaining("context value stage");
        refusal(with(SANDBOX, "ETA_BUS_EVENTS", "finished")).hasMessageContaining("context value busEvents");
    }

    @Test
    void badSettingsStopTheSynthesis() {
        refusal(with(SANDBOX, "ETA_TIME_ZONE", "Madrid")).hasMessageContainingAll("ETA_TIME_ZONE", "Europe/Madrid");
        refusal(with(SANDBOX, "ETA_TIMEZONE", "UTC")).hasMessageContaining("ETA_TIMEZONE is not a setting");
        refusal(with(SANDBOX, "stage", "Prod")).hasMessageContainingAll("\"Prod\"", "lower-case");
    }

    @Test
    void onlyAnExistingDatabaseHasSchemas() {
        assertThat(Deployment.read(with(EXISTING, "ETA_DELIVERIES_TABLE", "orders.active"))
                        .resources()
                        .database()
                        .deliveriesTable())
                .isEqualTo("orders.active");
        refusal(with(SANDBOX, "ETA_DELIVERIES_TABLE", "orders.active")).hasMessageContaining("without a schema");
    }

    @Test
    void settingsMustFitLambdasEnvironment() {
        String box = "40.10,-3.90,40.60,-3.50";

        assertThat(Deployment.read(with(SANDBOX, "ETA_SERVICE_AREA", box + (";" + box).repeat(120)))
                        .settings()
                        .variables())
                .containsKey("ETA_SERVICE_AREA");
        refusal(with(SANDBOX, "ETA_SERVICE_AREA", box + (";" + box).repeat(130)))
                .hasMessageContaining("room for 3000");
    }

    @Test
    void aMappingIsReadBeforeItIsDeployedAndAShippedOneNeedsNoFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("mapping.yaml"), "schemas:\n  - nmae: sdk");
        FunctionSettings shipped =
                Deployment.read(with(SANDBOX, "mapping", "owntracks")).settings();

        refusal(with(SANDBOX, "mapping", file)).hasMessageContainingAll("line 2", "nmae");
        assertThat(shipped.variables()).containsEntry("ETA_MAPPING", "owntracks");
        assertThat(shipped.mappingFile()).isEmpty();
    }

    @Test
    void aCalibrationIsReadBeforeItIsDeployed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("calibration.json");

        refusal(with(SANDBOX, "calibration", file)).hasMessageContainingAll(file.toString(), "no such file");
        Files.writeString(file, "{\"format\":");
        refusal(with(SANDBOX, "calibration", file)).hasMessageContaining("not valid JSON");
    }

    private static Map<String, Object> with(Map<String, Object> context, String key, Object value) {
        Map<String, Object> changed = new HashMap<>(context);
        changed.put(key, value);
        return changed;
    }

    private static AbstractThrowableAssert<?, ?> refusal(Map<String, Object> context) {
        return assertThatThrownBy(() -> Deployment.read(context)).isInstanceOf(InvalidContextException.class);
    }
}
