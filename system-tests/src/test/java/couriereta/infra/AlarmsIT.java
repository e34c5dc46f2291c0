package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.ROOT;
import static couriereta.infra.Synthesized.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.telemetry.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.sns.subscriptions.SqsSubscription;
import software.amazon.awscdk.services.sqs.Queue;

class AlarmsIT {

    @ParameterizedTest
    @CsvSource({
        "at-risk,              GreaterThanOrEqualToThreshold, 40,  ignore",
        "critical,             GreaterThanOrEqualToThreshold, 4,   ignore",
        "fix-delay,            GreaterThanThreshold,          30,  notBreaching",
        "unreadable-items,     GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "internal-errors,      GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "cache-age,            GreaterThanOrEqualToThreshold, 300, breaching",
        "webhook-rule-retries, GreaterThanThreshold,          10,  notBreaching",
        "webhook-rule-delay,   GreaterThanThreshold,        60000, notBreaching",
        "slack-rule-losses,    GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "watch-heartbeat,      LessThanThreshold,             1,   breaching",
    })
    void ringsAtItsThresholdAndKnowsWhatSilenceMeans(String name, String comparison, int threshold, String missing) {
        JsonNode alarm = alarms().get(name);

        assertThat(alarm.path("ComparisonOperator").asText()).isEqualTo(comparison);
        assertThat(alarm.path("Threshold").asInt()).isEqualTo(threshold);
        assertThat(alarm.path("TreatMissingData").asText()).isEqualTo(missing);
    }

    @Test
    void everyAlarmReachesTheTopicWhichLetsCloudWatchPublish() {
        JsonNode policy = CUSTOMIZED.all("SNS::TopicPolicy").values().iterator().next();

        assertThat(alarms().values())
                .extracting(alarm -> CUSTOMIZED.texts(alarm.path("AlarmActions")))
                .containsOnly(List.of("<AlarmTopic>"));
        assertThat(list(policy.at("/PolicyDocument/Statement")))
                .filteredOn(statement -> statement.path("Effect").asText().equals("Allow"))
                .extracting(statement -> statement.at("/Principal/Service").asText())
                .containsExactly("cloudwatch.amazonaws.com");
    }

    @Test
    void eMailIsOptional() {
        assertThat(EXISTING.all("SNS::Subscription")).isEmpty();
        assertThat(CUSTOMIZED.all("SNS::Subscription").values())
                .extracting(subscription -> subscription.path("Endpoint").asText())
                .containsExactly("dispatch@example.com");
    }

    @Test
    void synthesisWarnsWhenNobodyIsSubscribed() {
        assertThat(EXISTING.assembly().stack().getMessages())
                .singleElement()
                .extracting(message -> message.getEntry().getData())
                .asString()
                .contains("Nobody is subscribed", "alarmEmail");
        assertThat(CUSTOMIZED.assembly().stack().getMessages()).isEmpty();
    }

    @Test
    void subscriptionThatAnAppAddsLaterCounts(@TempDir Path folder) {
        App app = App.Builder.create().outdir(folder.toString()).build();
        Stack stack = new Stack(app, "Platform");
        AlarmTopic alarms = new AlarmTopic(stack, Deployment.read(Map.of("mode", "sandbox")));

        alarms.topic.addSubscription(new SqsSubscription(new Queue(stack, "Pager")));

        assertThat(app.synth().getStackByName("Platform").getMessages()).isEmpty();
    }

    @Test
    void everyAlarmIsOnTheDashboard() {
        String dashboard = CUSTOMIZED.text(CUSTOMIZED.properties("Dashboard").path("DashboardBody"));

        assertThat(CUSTOMIZED.text(CUSTOMIZED.properties("Dashboard").path("DashboardName")))
                .as("unique across regions")
                .matches("courier-eta-.+-[a-z]{2}-[a-z]+-\\d");
        assertThat(CUSTOMIZED.all("CloudWatch::Alarm").keySet()).allMatch(id -> dashboard.contains("<" + id + ">"));
    }

    @Test
    void theRunbookHasASectionForEachAlarmAndNoOther() throws IOException {
        assertThat(Files.readAllLines(ROOT.resolve("docs/operations.md")))
                .filteredOn(line -> line.startsWith("### "))
                .extracting(line -> line.substring("### ".length()))
                .containsExactlyInAnyOrderElementsOf(alarms().keySet());
        assertThat(alarms())
                .allSatisfy((name, alarm) ->
                        assertThat(alarm.path("AlarmDescription").asText()).endsWith("docs/operations.md#" + name));
    }

    @Test
    void theManualListsEveryMetric() throws IOException {
        String manual = Files.readString(ROOT.resolve("docs/operations.md"));

        assertThat(Metric.values()).allSatisfy(metric -> assertThat(manual).contains("`" + metric.metricName() + "`"));
    }

    private static Map<String, JsonNode> alarms() {
        return CUSTOMIZED.all("CloudWatch::Alarm").values().stream()
                .collect(Collectors.toMap(
                        alarm -> alarm.path("AlarmName").asText().replace("courier-eta-prod-", ""), alarm -> alarm));
    }
}
