package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.dynamo.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class StorageIT {
    private static final String DESTINATION = "ExtendedS3DestinationConfiguration";

    @Test
    void everyTableExpiresItsItems() {
        assertThat(Synthesized.CONFLUENT.all("DynamoDB::Table").values())
                .hasSize(Table.values().length)
                .extracting(table ->
                        table.at("/TimeToLiveSpecification/AttributeName").asText())
                .containsOnly(Table.TTL);
    }

    @Test
    void theAtRiskIndexSortsAZoneByANumber() {
        JsonNode etas = EXISTING.properties("EtasTable");

        assertThat(etas.at("/GlobalSecondaryIndexes/0/KeySchema").findValuesAsText("AttributeName"))
                .containsExactly(Table.AT_RISK.partitionKey(), Table.AT_RISK.sortKey());
        assertThat(list(etas.path("AttributeDefinitions")))
                .filteredOn(
                        attribute -> attribute.path("AttributeType").asText().equals("N"))
                .extracting(attribute -> attribute.path("AttributeName").asText())
                .containsExactly(Table.AT_RISK.sortKey());
    }

    @Test
    void provisionedCapacityScalesOnThePipelinesTablesAndTheIndex() {
        int tablesAndIndexes = Table.values().length - 2 + Table.ETAS.indexes().size();

        assertThat(EXISTING.all("DynamoDB::Table").values())
                .allMatch(table -> table.path("BillingMode").asText().equals("PAY_PER_REQUEST"));
        assertThat(Synthesized.CONFLUENT.all("DynamoDB::Table").values())
                .filteredOn(table -> !table.has("ProvisionedThroughput"))
                .map(table -> table.path("TableName").asText().replaceAll(".*-", ""))
                .containsExactlyInAnyOrder("incident_actions", "stop_lookup");
        assertThat(Synthesized.CONFLUENT.all("ApplicationAutoScaling::ScalingPolicy"))
                .hasSize(2 * tablesAndIndexes);
    }

    @Test
    void locationsArePrivateEncryptedAndForgotten() {
        JsonNode bucket = CUSTOMIZED.properties("ArchiveBucket");
        JsonNode everything = bucket.at("/LifecycleConfiguration/Rules/0");

        assertThat(bucket.path("PublicAccessBlockConfiguration")).hasSize(4).allMatch(JsonNode::asBoolean);
        assertThat(EXISTING.properties("ArchiveBucket").findValuesAsText("SSEAlgorithm"))
                .containsExactly("AES256");
        assertThat(bucket.has("VersioningConfiguration")).isFalse();
        assertThat(everything.has("Prefix")).isFalse();
        assertThat(everything.path("ExpirationInDays").asInt()).isEqualTo(30);
        assertThat(CUSTOMIZED.all("S3::BucketPolicy").values())
                .hasSize(3)
                .extracting(policy -> policy.at("/PolicyDocument/Statement/0"))
                .allMatch(statement -> statement.path("Effect").asText().equals("Deny")
                        && statement
                                .at("/Condition/Bool/aws:SecureTransport")
                                .asText()
                                .equals("false"));
    }

    @Test
    void historyIsUnpackedPartitionedAndConvertedWithinFirehosesLimits() {
        JsonNode history = EXISTING.properties("HistoryStream").path(DESTINATION);

        assertThat(history.at("/ProcessingConfiguration/Processors").findValuesAsText("Type"))
                .containsExactly("RecordDeAggregation", "MetadataExtraction");
        assertThat(history.at("/DynamicPartitioningConfiguration/Enabled").asBoolean())
                .isTrue();
        assertThat(history.at("/DataFormatConversionConfiguration/OutputFormatConfiguration/Serializer")
                        .has("ParquetSerDe"))
                .isTrue();
        assertThat(history.at("/BufferingHints/IntervalInSeconds").asInt()).isEqualTo(60);
        assertThat(history.at("/BufferingHints/SizeInMBs").asInt()).isGreaterThanOrEqualTo(64);
        assertThat(history.has("CompressionFormat")).isFalse();
    }

    @Test
    void athenaLooksWhereFirehoseWrites() {
        JsonNode history = EXISTING.properties("HistoryStream").path(DESTINATION);
        String written = "s3://" + EXISTING.text(history.path("BucketARN")) + "/"
                + history.path("Prefix").asText().replace("!{partitionKeyFromQuery:", "${");

        assertThat(EXISTING.text(
                        EXISTING.properties("HistoryTable").at("/TableInput/Parameters/storage.location.template")))
                .isEqualTo(written);
    }

    @Test
    void whatFirehoseSetsAsideIsCounted() {
        String counted = EXISTING.properties("ArchiveBucket")
                .at("/MetricsConfigurations/0/Prefix")
                .asText("none");

        assertThat(List.of("HistoryStream", "QuarantineStream"))
                .extracting(stream -> EXISTING.properties(stream).path(DESTINATION))
                .allMatch(destination ->
                        destination.path("ErrorOutputPrefix").asText().startsWith(counted));
    }

    /** Firehose reads the Glue table while the stream is being created. */
    @Test
    void firehoseHasItsPermissionsBeforeItsStreamExists() {
        String role = CUSTOMIZED
                .properties("HistoryStream")
                .path(DESTINATION)
                .at("/RoleARN/Fn::GetAtt/0")
                .asText();
        List<String> before =
                CUSTOMIZED.texts(CUSTOMIZED.resource("HistoryStream").path("DependsOn"));

        assertThat(CUSTOMIZED.all("IAM::Policy")).anySatisfy((id, policy) -> {
            assertThat(policy.at("/Roles/0/Ref").asText()).isEqualTo(role);
            assertThat(policy.toString())
                    .contains("glue:GetTableVersions", "s3:PutObject")
                    .doesNotContain("s3:Delete");
            assertThat(before).contains(id);
        });
        assertThat(CUSTOMIZED.all("LakeFormation::PrincipalPermissions").keySet())
                .hasSize(2)
                .isSubsetOf(before);
    }
}
