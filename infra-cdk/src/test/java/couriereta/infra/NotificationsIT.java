package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.events.EventBus;
import software.amazon.awscdk.services.events.Rule;

class NotificationsIT {
    @ParameterizedTest
    @CsvSource({
        "RowMapping, EtasTable, delivery_etas",
        "IncidentMapping, IncidentsTable, incidents",
        "ActionMapping, ActionsTable, incident_actions"
    })
    void notifyReadsBothImagesAndGivesUpBeforeTheStreamForgets(String id, String table, String name) {
        JsonNode mapping = EXISTING.properties(id);

        assertThat(EXISTING.grants("notify")).contains("dynamodb:GetRecords courier-eta-prod-" + name);
        assertThat(mapping.path("StartingPosition").asText()).isEqualTo("TRIM_HORIZON");
        assertThat(EXISTING.properties(table)
                        .at("/StreamSpecification/StreamViewType")
                        .asText())
                .isEqualTo("NEW_AND_OLD_IMAGES");
        assertThat(EXISTING.texts(mapping.at("/EventSourceArn/Fn::GetAtt"))).containsExactly(table, "StreamArn");
        assertThat(EXISTING.text(mapping.path("FunctionName"))).contains("notifyAlias");
        assertThat(mapping.path("MaximumRecordAgeInSeconds").asInt()).isBetween(12 * 3600, 23 * 3600);
        assertThat(EXISTING.text(mapping.at("/DestinationConfig/OnFailure/Destination")))
                .isEqualTo("courier-eta-prod-notify-dead-letters");
    }

    @Test
    void busAndWebhookGetEveryTypeUnlessSomeAreChosen() {
        assertThat(EXISTING.environment("notify")).containsEntry("ETA_BUS_EVENTS", "all");
        assertThat(Synthesized.UPGRADED
                        .properties("WebhookRule")
                        .required("EventPattern")
                        .fieldNames())
                .toIterable()
                .containsExactly("source");
        assertThat(CUSTOMIZED.environment("notify"))
                .containsEntry("ETA_BUS_EVENTS", "finished,incident_opened,incident_worsened,incident_closed");
        assertThat(CUSTOMIZED.texts(CUSTOMIZED.properties("WebhookRule").at("/EventPattern/detail-type")))
                .containsExactly("courier-eta.finished", "courier-eta.incident_closed");
    }

    @Test
    void stageHasItsOwnBusUnlessItIsGivenOne() {
        assertThat(EXISTING.environment("notify")).containsEntry("ETA_EVENT_BUS", "courier-eta-prod");
        assertThat(CUSTOMIZED.environment("notify")).containsEntry("ETA_EVENT_BUS", "company");
        assertThat(CUSTOMIZED.all("Events::EventBus")).isEmpty();
        assertThat(EXISTING.all("Lambda::Function")).doesNotContainKey("slack");
    }

    @ParameterizedTest
    @CsvSource({"WebhookRule, webhook", "SlackRule, slack"})
    void eachTargetGetsThisStagesCloudEventsAndHasDeadLettersWithAnAlarm(String id, String name) {
        JsonNode rule = CUSTOMIZED.properties(id);
        String deadLetters = "courier-eta-prod-" + name + "-dead-letters";

        assertThat(rule.path("EventBusName").asText()).isEqualTo("company");
        assertThat(CUSTOMIZED.texts(rule.at("/EventPattern/source"))).containsExactly("courier-eta.prod");
        assertThat(rule.at("/Targets/0/InputPath").asText()).isEqualTo("$.detail");
        assertThat(CUSTOMIZED.text(rule.at("/Targets/0/DeadLetterConfig/Arn"))).isEqualTo(deadLetters);
        assertThat(CUSTOMIZED.all("CloudWatch::Alarm").values())
                .filteredOn(alarm -> alarm.path("AlarmName").asText().equals(deadLetters))
                .extracting(alarm -> CUSTOMIZED.text(alarm.findValue("Value")))
                .containsExactly(deadLetters);
    }

    /** The metrics and their dimensions are those of the page "Monitoring Amazon EventBridge". */
    @ParameterizedTest
    @CsvSource({
        "retries,  InvocationAttempts RetryInvocationAttempts",
        "delay,    IngestionToInvocationSuccessLatency",
        "failures, FailedInvocations",
        "losses,   InvocationsFailedToBeSentToDlq",
    })
    void eachRuleIsWatchedUnderItsBusAndItsBareName(String kind, String metrics) {
        Map.of("webhook", "WebhookRule", "slack", "SlackRule").forEach((target, rule) -> {
            JsonNode alarm = CUSTOMIZED.all("CloudWatch::Alarm").values().stream()
                    .filter(each -> each.path("AlarmName").asText().endsWith(target + "-rule-" + kind))
                    .findAny()
                    .orElseThrow();

            assertThat(alarm.findValuesAsText("MetricName")).containsExactlyInAnyOrder(metrics.split(" ", -1));
            assertThat(alarm.findValuesAsText("Namespace")).containsOnly("AWS/Events");
            assertThat(alarm.findValues("Dimensions"))
                    .extracting(dimensions -> dimensions.toString().replace("\"", ""))
                    .containsOnly("[{Name:EventBusName,Value:company},{Name:RuleName,Value:"
                            + "{Fn::Select:[2,{Fn::Split:[/,{Fn::GetAtt:[" + rule + ",Arn]}]}]}}]");
        });
    }

    @Test
    void ruleOnTheDefaultBusIsWatchedUnderItsNameAlone() {
        Stack stack = new Stack();
        BusRule rule = new BusRule(
                "webhook",
                EventBus.fromEventBusArn(stack, "Bus", "arn:aws:events:eu-west-1:111122223333:event-bus/default"),
                Rule.fromEventRuleArn(stack, "Rule", "arn:aws:events:eu-west-1:111122223333:rule/to-dispatch"));

        assertThat(rule.dimensions()).isEqualTo(Map.of("RuleName", "to-dispatch"));
    }

    @Test
    void onlySlacksRuleMaySendToItsQueue() {
        assertThat(CUSTOMIZED.all("SQS::QueuePolicy").values())
                .filteredOn(policy -> CUSTOMIZED.texts(policy.path("Queues")).contains("courier-eta-prod-slack"))
                .flatExtracting(policy -> Synthesized.list(policy.at("/PolicyDocument/Statement")))
                .filteredOn(statement -> statement.path("Effect").asText().equals("Allow"))
                .extracting(statement -> statement.at("/Principal/Service").asText() + " "
                        + statement.path("Action").asText() + " "
                        + CUSTOMIZED.text(statement.at("/Condition/ArnEquals/aws:SourceArn")))
                .containsExactly("events.amazonaws.com sqs:SendMessage <SlackRule>");
        assertThat(CUSTOMIZED.text(CUSTOMIZED.properties("SlackRule").at("/Targets/0/Arn")))
                .isEqualTo("courier-eta-prod-slack");
    }

    @Test
    void webhooksRoleMayPostToIt() {
        String role = CUSTOMIZED.text(CUSTOMIZED.properties("WebhookRule").at("/Targets/0/RoleArn"));

        assertThat(CUSTOMIZED.all("IAM::Policy").values())
                .filteredOn(policy -> CUSTOMIZED.texts(policy.path("Roles")).contains(role))
                .flatExtracting(policy -> policy.findValuesAsText("Action"))
                .containsExactly("events:InvokeApiDestination");
    }

    @Test
    void slackGetsIncidentsFromItsLevelUpInFewBatches() {
        JsonNode mapping = CUSTOMIZED.properties("SlackMapping");

        assertThat(CUSTOMIZED.properties("SlackRule").at("/EventPattern/detail"))
                .hasToString("{\"data\":{\"risk_level\":[\"high\",\"critical\"]}}");
        assertThat(CUSTOMIZED.texts(CUSTOMIZED.properties("SlackRule").at("/EventPattern/detail-type")))
                .containsExactly("courier-eta.incident_opened", "courier-eta.incident_worsened");
        assertThat(List.of("/BatchSize", "/MaximumBatchingWindowInSeconds", "/ScalingConfig/MaximumConcurrency"))
                .map(path -> mapping.at(path).asInt())
                .containsExactly(10_000, 30, 2);
        assertThat(CUSTOMIZED.text(CUSTOMIZED.properties("SlackQueue").at("/RedrivePolicy/deadLetterTargetArn")))
                .endsWith("slack-dead-letters");
    }

    @Test
    void secretsStayInSecretsManager() {
        assertThat(CUSTOMIZED.all("Events::Connection").values())
                .extracting(connection -> connection.findValue("ApiKeyValue").asText())
                .containsExactly("{{resolve:secretsmanager:" + Synthesized.HOOK_SECRET + ":SecretString:::}}");
        assertThat(CUSTOMIZED.environment("slack")).containsEntry("ETA_SLACK_SECRET_ARN", Synthesized.SLACK_SECRET);
        assertThat(CUSTOMIZED.grants("slack"))
                .filteredOn(grant -> !grant.matches("(logs|sqs|kms):.*"))
                .containsExactly("secretsmanager:GetSecretValue " + Synthesized.SLACK_SECRET);
    }
}
