package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.SANDBOX;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changing an id, a name or a key here replaces a user's resource at their next deployment. */
class UpgradeIT {
    /** The properties whose change CloudFormation's reference marks as a replacement, by type. */
    private static final Map<String, String> REPLACING = Map.ofEntries(
            entry("AWS::DynamoDB::Table", "TableName KeySchema LocalSecondaryIndexes ImportSourceSpecification"),
            entry("AWS::S3::Bucket", "BucketName"),
            entry(
                    "AWS::KinesisFirehose::DeliveryStream",
                    "DeliveryStreamName DeliveryStreamType DirectPutSourceConfiguration"),
            entry("AWS::MSK::Topic", "ClusterArn TopicName ReplicationFactor"),
            entry("AWS::SNS::Topic", "TopicName FifoTopic"),
            entry("AWS::SQS::Queue", "QueueName FifoQueue"),
            entry(
                    "AWS::Lambda::EventSourceMapping",
                    "EventSourceArn Topics StartingPosition StartingPositionTimestamp AmazonManagedKafkaEventSourceConfig SelfManagedEventSource"),
            entry("AWS::CloudWatch::Alarm", "AlarmName"),
            entry("AWS::Glue::Table", "CatalogId DatabaseName TableInput/Name"),
            entry("AWS::Logs::LogGroup", "LogGroupName"),
            entry("AWS::IAM::Role", "RoleName Path"),
            entry("AWS::Lambda::Function", "FunctionName PackageType"),
            entry("AWS::Lambda::Alias", "FunctionName Name"));

    /**
     * Each sample is the template that its release synthesized, without what holds the hash of its jar, and without long
     * properties that replace nothing. A stage that leaves MSK has no more use for its mapping, and leaves its topic there.
     */
    @ParameterizedTest
    @CsvSource({
        "0.1.0, UPGRADED,  ''",
        "0.2.0, UPGRADED,  ''",
        "0.2.0, PUSHED,    ''",
        "0.2.0, CONFLUENT, FixMapping FixTopic",
        "0.2.0, PRIVATE,   FixMapping FixTopic",
    })
    void nothingOfAnEarlierReleaseIsRemovedOrReplaced(String release, Synthesized stack, String leftBehind) {
        JsonNode released = released(release);
        JsonNode template = stack.assembly().template();
        List<String> removed = new ArrayList<>();

        assertThat(template.path("Outputs").fieldNames())
                .toIterable()
                .containsAll(stack.texts(released.path("Outputs")));
        released.path("Resources").forEachEntry((id, was) -> {
            JsonNode is = template.path("Resources").path(id);
            if (is.isMissingNode()) {
                removed.add(id);
                return;
            }
            assertThat(is.path("Type")).as(id).isEqualTo(was.path("Type"));
            for (String property :
                    REPLACING.getOrDefault(was.path("Type").asText(), "Name").split(" ", -1)) {
                assertThat(is.at("/Properties/" + property))
                        .as("%s of %s", property, id)
                        .isEqualTo(was.at("/Properties/" + property));
            }
        });
        assertThat(String.join(" ", removed)).isEqualTo(leftBehind);
    }

    @Test
    void theLastReleasesSampleHasEveryTypeThatIsCompared() {
        assertThat(released("0.2.0").findValuesAsText("Type")).containsAll(REPLACING.keySet());
    }

    /** CloudFormation makes the new mapping while the old one is there, and Lambda allows a group only one. */
    @Test
    void aMappingOnAnotherClusterIsANewOneWithAnotherGroup() {
        List<JsonNode> mappings = Stream.of(EXISTING, Synthesized.CONFLUENT, Synthesized.PRIVATE)
                .map(stack -> stack.resource(stack.kafkaMappingOf("ingest")))
                .toList();
        Stream<JsonNode> ofOrders = Stream.of(Synthesized.PUSHED, Synthesized.CONFLUENT)
                .map(stack -> stack.resource(stack.kafkaMappingOf("orders")));

        assertThat(Stream.concat(mappings.stream(), ofOrders))
                .satisfies(all -> assertThat(all)
                        .map(mapping -> mapping.findValue("ConsumerGroupId"))
                        .doesNotHaveDuplicates())
                .map(mapping -> mapping.at("/Metadata/SamResourceId"))
                .doesNotHaveDuplicates();
    }

    /** A change to how it is worked out would lose the offsets of every such stage. */
    @Test
    void aGroupOnBootstrapServersKeepsItsName() {
        assertThat(Synthesized.PRIVATE.properties("FixMapping61391b75").findValuesAsText("ConsumerGroupId"))
                .containsExactly("courier-eta-prod.fixes.61391b75");
    }

    private static JsonNode released(String release) {
        return Synthesized.read(
                Synthesized.ROOT.resolve("infra-cdk/src/test/resources/stored/template-" + release + ".json"));
    }

    @ParameterizedTest
    @CsvSource({
        "EtasTable,         /TableName,          courier-eta-prod-delivery_etas",
        "TracksTable,       /TableName,          courier-eta-prod-courier_tracks",
        "DestinationsTable, /TableName,          courier-eta-prod-delivery_destinations",
        "IncidentsTable,    /TableName,          courier-eta-prod-incidents",
        "notifyDeadLetters, /QueueName,          courier-eta-prod-notify-dead-letters",
        "SlackQueue,        /QueueName,          courier-eta-prod-slack",
        "ArchiveBucket,     /BucketName,         courier-eta-prod-111122223333-eu-west-1",
        "HistoryStream,     /DeliveryStreamName, courier-eta-prod-history",
        "TimelineStream,    /DeliveryStreamName, courier-eta-prod-timeline",
        "TimelineTable,     /TableInput/Name,    timeline",
        "QuarantineStream,  /DeliveryStreamName, courier-eta-prod-quarantine",
        "HistoryDatabase,   /DatabaseInput/Name, courier_eta_prod",
        "HistoryTable,      /TableInput/Name,    history",
        "AlarmTopic,        /TopicName,          courier-eta-prod-alarms",
        "FixTopic,          /TopicName,          driver.location",
        "FixMapping,        /AmazonManagedKafkaEventSourceConfig/ConsumerGroupId, courier-eta-prod",
        "ingest,            /FunctionName,       courier-eta-prod-ingest",
    })
    void keepsItsLogicalIdAndName(String logicalId, String property, String name) {
        assertThat(CUSTOMIZED.text(CUSTOMIZED.properties(logicalId).at(property)))
                .isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "EtasTable, delivery_id",
        "TracksTable, driver_id entry",
        "DestinationsTable, delivery_id",
        "IncidentsTable, incident_id",
        "ActionsTable, acted_on",
        "LookupTable, found_by delivery_id"
    })
    void keepsItsKeys(String table, String keys) {
        assertThat(EXISTING.properties(table).path("KeySchema").findValuesAsText("AttributeName"))
                .containsExactly(keys.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"EtasTable", "TracksTable", "DestinationsTable", "IncidentsTable"})
    void switchingCapacityReplacesNoTable(String table) {
        for (String replaces : List.of("TableName", "KeySchema", "AttributeDefinitions")) {
            assertThat(CUSTOMIZED.properties(table).required(replaces))
                    .isEqualTo(EXISTING.properties(table).required(replaces));
        }
    }

    @Test
    void twoStagesShareNoName() {
        assertThat(accountWideNames(SANDBOX)).isNotEmpty().doesNotContainAnyElementsOf(accountWideNames(EXISTING));
    }

    private static List<String> accountWideNames(Synthesized stack) {
        return Stream.of(
                        "DynamoDB::Table /TableName",
                        "S3::Bucket /BucketName",
                        "KinesisFirehose::DeliveryStream /DeliveryStreamName",
                        "Glue::Database /DatabaseInput/Name",
                        "Athena::WorkGroup /Name",
                        "Lambda::Function /FunctionName",
                        "Lambda::EventSourceMapping /AmazonManagedKafkaEventSourceConfig/ConsumerGroupId",
                        "IAM::Role /RoleName",
                        "Logs::LogGroup /LogGroupName",
                        "Events::Rule /Name",
                        "Events::EventBus /Name",
                        "SQS::Queue /QueueName",
                        "SNS::Topic /TopicName",
                        "CloudWatch::Alarm /AlarmName",
                        "CloudWatch::Dashboard /DashboardName")
                .map(where -> where.split(" ", -1))
                .flatMap(where -> stack.all(where[0]).values().stream().map(resource -> resource.at(where[1])))
                .filter(name -> !name.isMissingNode())
                .map(stack::text)
                .toList();
    }
}
