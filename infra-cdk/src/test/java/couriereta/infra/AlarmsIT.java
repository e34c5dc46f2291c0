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
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        "open-incidents,       GreaterThanOrEqualToThreshold, 7,   ignore",
        "fix-delay,            GreaterThanThreshold,          30,  notBreaching",
        "unreadable-items,     GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "internal-errors,      GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "cache-age,            GreaterThanOrEqualToThreshold, 300, breaching",
        "webhook-rule-retries, GreaterThanThreshold,          10,  notBreaching",
        "webhook-rule-delay,   GreaterThanThreshold,        60000, notBreaching",
        "slack-rule-losses,    GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "model-failures,       GreaterThanOrEqualToThreshold, 1,   notBreaching",
        "model-drift,          GreaterThanOrEqualToThreshold, 50,  notBreaching",
        "watch-heartbeat,      LessThanThreshold,             1,   breaching",
    })
    void ringsAtItsThresholdAndKnowsWhatSilenceMeans(String name, String comparison, int threshold, String missing) {
        JsonNode alarm = alarms().get(name);

        assertThat(alarm.path("ComparisonOperator").asText()).isEqualTo(comparison);
        assertThat(alarm.path("Threshold").asInt()).isEqualTo(threshold);
        assertThat(alarm.path("TreatMissingData").asText()).isEqualTo(missing);
    }

    @ParameterizedTest
    @CsvSource({"at-risk, AtRisk", "critical, DeliveriesByLevel", "open-incidents, OpenIncidents"})
    void aNumberThatIsGivenIsAPlainCount(String name, String metric) {
        assertThat(alarms().get(name).findValuesAsText("MetricName")).containsExactly(metric);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # fleet                     | couriers | stops | at risk | critical | incidents | critical | rings
            one van, broken down        | 1        | 100   | 100     | 100      | 1         | 1        |
            three vans, all late        | 3        | 360   | 360     | 300      | 3         | 3        |
            a breakdown on a usual day  | 30       | 1500  | 160     | 100      | 6         | 1        |
            four of ten bikes           | 10       | 50    | 20      | 20       | 4         | 4        |
            five of ten bikes           | 10       | 50    | 25      | 25       | 5         | 5        | at-risk critical open-incidents
            just under every share      | 1000     | 5000  | 999     | 249      | 299       | 60       |
            a fifth at risk             | 1000     | 5000  | 1000    | 249      | 299       | 60       | at-risk
            a twentieth critical        | 1000     | 5000  | 999     | 250      | 299       | 60       | critical
            three in ten couriers       | 1000     | 5000  | 999     | 249      | 300       | 60       | open-incidents
            no phone has ever reported  | 0        | 200   | 30      | 0        | 30        | 0        | open-incidents
            night                       | 0        | 0     | 0       | 0        | 0         | 0        |
            """)
    void withoutANumberTheAlarmsFollowTheFleetUnderWay(
            String fleet,
            int couriers,
            int stops,
            int atRisk,
            int critical,
            int incidents,
            int criticalIncidents,
            String rings) {
        Map<String, Integer> gauges = Map.of(
                "CouriersUnderWay", couriers,
                "DeliveriesUnderWay", stops,
                "AtRisk", atRisk,
                "DeliveriesByLevel critical", critical,
                "OpenIncidents", incidents,
                "IncidentsByLevel critical", criticalIncidents);

        assertThat(Stream.of("at-risk", "critical", "open-incidents")
                        .filter(name -> breaches(name, gauges))
                        .collect(Collectors.joining(" ")))
                .as(fleet)
                .isEqualTo(rings == null ? "" : rings);
    }

    @ParameterizedTest
    @CsvSource({"no-fixes, Fixes", "no-orders, OrderChanges"})
    void silenceRingsOnlyWhileDeliveriesAreUnderWay(String alarm, String records) {
        assertThat(breaches(alarm, Map.of("ActiveDeliveries", 900, "DeliveriesUnderWay", 0)))
                .isFalse();
        assertThat(breaches(alarm, Map.of("DeliveriesUnderWay", 1))).isTrue();
        assertThat(breaches(alarm, Map.of("DeliveriesUnderWay", 1, records, 1))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"5000, 80, false", "5000, 51, false", "5000, 50, true", "100, 20, true", "99, 0, false"})
    void driftTakesEnoughArrivalsFarOutsideTheRange(int checked, int inside, boolean breaches) {
        assertThat(breaches("model-drift", Map.of("ForecastInRange count", checked, "ForecastInRange", inside)))
                .isEqualTo(breaches);
    }

    @Test
    void driftIsJudgedOnSeveralDaysOfAModelsForecasts() {
        JsonNode alarm = alarms().get("model-drift");

        assertThat(alarm.findValuesAsText("Period")).containsOnly("86400");
        assertThat(alarm.path("Metrics").findValuesAsText("Value")).containsOnly("yes", "prod");
        assertThat(alarm.path("DatapointsToAlarm").asInt()).isEqualTo(2);
        assertThat(CUSTOMIZED.text(CUSTOMIZED.properties("Dashboard").path("DashboardBody")))
                .contains("ForecastError", "ForecastInRange");
    }

    /** Works out a default alarm's expression for one minute. DuckDB reads this much of metric math as SQL. */
    private static boolean breaches(String name, Map<String, Integer> values) {
        JsonNode alarm = alarmsOf(name.equals("no-orders") ? Synthesized.PUSHED : EXISTING)
                .get(name);
        String inputs = list(alarm.path("Metrics")).stream()
                .filter(query -> query.has("MetricStat"))
                .map(query -> {
                    String level = query.findValuesAsText("Value").contains("critical") ? " critical" : "";
                    String count = query.findValue("Stat").asText().equals("SampleCount") ? " count" : "";
                    return "CAST(%s AS double) AS %s"
                            .formatted(
                                    values.get(query.findValue("MetricName").asText() + level + count),
                                    query.path("Id").asText());
                })
                .collect(Collectors.joining(", "));
        String expression = alarm.findValue("Expression").asText().replace("FILL(", "coalesce(");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet minute = statement.executeQuery("SELECT " + expression + " FROM (SELECT " + inputs + ")")) {
            minute.next();
            assertThat(minute.getObject(1)).isNotNull();
            return minute.getDouble(1) >= alarm.required("Threshold").asDouble();
        } catch (SQLException e) {
            throw new AssertionError(expression, e);
        }
    }

    @Test
    void dashboardShowsIncidentsAndTheFleetUnderWay() {
        assertThat(EXISTING.text(EXISTING.properties("Dashboard").path("DashboardBody")))
                .contains(
                        "OpenIncidents",
                        "IncidentsByLevel",
                        "CouriersUnderWay",
                        "DeliveriesUnderWay",
                        "PlannedDeliveries",
                        "courier-eta-prod-incidents");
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
        Map<String, JsonNode> every = new HashMap<>(alarms());
        every.putAll(alarmsOf(Synthesized.PUSHED));
        every.putAll(alarmsOf(Synthesized.PRIVATE));

        assertThat(Files.readAllLines(ROOT.resolve("docs/reference/alarms.md")))
                .filteredOn(line -> line.startsWith("### "))
                .extracting(line -> line.substring("### ".length()))
                .containsExactlyInAnyOrderElementsOf(every.keySet());
        assertThat(every)
                .allSatisfy((name, alarm) -> assertThat(
                                alarm.path("AlarmDescription").asText())
                        .endsWith("docs/reference/alarms.md#" + name));
    }

    @Test
    void theManualListsEveryMetric() throws IOException {
        String manual = Files.readString(ROOT.resolve("docs/reference/metrics.md"));

        assertThat(Metric.values()).allSatisfy(metric -> assertThat(manual).contains("`" + metric.metricName() + "`"));
    }

    private static Map<String, JsonNode> alarms() {
        return alarmsOf(CUSTOMIZED);
    }

    private static Map<String, JsonNode> alarmsOf(Synthesized stack) {
        return stack.all("CloudWatch::Alarm").values().stream()
                .collect(Collectors.toMap(
                        alarm -> alarm.path("AlarmName").asText().replace("courier-eta-prod-", ""), alarm -> alarm));
    }
}
