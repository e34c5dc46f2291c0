package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GovernanceIT {
    @Test
    void everyRoleHasTheBoundary() {
        assertThat(CUSTOMIZED.all("IAM::Role").values())
                .hasSizeGreaterThan(8)
                .allMatch(role -> role.path("PermissionsBoundary").toString().contains("policy/company-boundary"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DynamoDB::Table",
                "S3::Bucket",
                "Lambda::Function",
                "SQS::Queue",
                "KinesisFirehose::DeliveryStream"
            })
    void resourcesAreTagged(String type) {
        // The CDK's own cleaner of the page's bucket takes no tags.
        assertThat(CUSTOMIZED.all(type).entrySet())
                .filteredOn(resource -> !resource.getKey().startsWith("CustomS3AutoDelete"))
                .isNotEmpty()
                .allSatisfy(
                        resource -> assertThat(resource.getValue().path("Tags").findValuesAsText("Value"))
                                .contains("dispatch", "42"));
    }

    @Test
    void whatHoldsPositionsIsUnderTheKeyWhichItsWritersMayUse() {
        assertThat(Stream.of("DynamoDB::Table", "SQS::Queue", "KinesisFirehose::DeliveryStream")
                        .flatMap(type -> CUSTOMIZED.all(type).values().stream()))
                .hasSizeGreaterThan(9)
                .allMatch(resource -> resource.toString().contains(Synthesized.KEY));
        assertThat(CUSTOMIZED
                        .properties("ArchiveBucket")
                        .path("BucketEncryption")
                        .toString())
                .contains(Synthesized.KEY);
        assertThat(List.of("ingest", "refresh", "watch", "notify", "restore", "slack", "board"))
                .allMatch(name -> CUSTOMIZED.grants(name).contains("kms:Decrypt " + Synthesized.KEY));
    }

    @Test
    void queryResultsAreUnderTheKeyToo() {
        assertThat(CUSTOMIZED.properties("HistoryWorkGroup").findValue("EncryptionConfiguration"))
                .hasToString("{\"EncryptionOption\":\"SSE_KMS\",\"KmsKey\":\"" + Synthesized.KEY + "\"}");
        assertThat(EXISTING.properties("HistoryWorkGroup").findValue("EncryptionConfiguration"))
                .hasToString("{\"EncryptionOption\":\"SSE_S3\"}");
    }

    @ParameterizedTest
    @EnumSource
    void noServiceIsAdmittedForAnotherAccount(Synthesized stack) {
        // Lambda and Firehose may send no source when they assume a role. Only its own account can pass a role.
        assertThat(stack.assembly().template().findParents("Principal"))
                .filteredOn(grant -> grant.at("/Principal/Service").isTextual() || grant.has("FunctionName"))
                .filteredOn(grant -> !(grant.path("Action").asText().equals("sts:AssumeRole")
                        && grant.at("/Principal/Service").asText().matches("(lambda|firehose)\\..*")))
                .isNotEmpty()
                .allSatisfy(grant -> assertThat(grant.toString()).containsPattern("Source(Arn|Account)\""));
    }

    @Test
    void mappingStartsWhereAndWithWhatIsAsked() {
        JsonNode mapping = CUSTOMIZED.properties("FixMapping");

        assertThat(mapping.path("StartingPosition").asText()).isEqualTo("AT_TIMESTAMP");
        assertThat(mapping.path("StartingPositionTimestamp").asLong())
                .isEqualTo(Instant.parse("2026-03-02T08:00:00Z").getEpochSecond());
        assertThat(mapping.at("/ProvisionedPollerConfig/MinimumPollers").asInt())
                .isEqualTo(2);
        assertThat(EXISTING.properties("FixMapping").has("ProvisionedPollerConfig"))
                .isFalse();
    }

    @Test
    void backlogLeadsFromItsWritersToEveryStream() {
        for (String writer : List.of("ingest", "notify")) {
            assertThat(EXISTING.environment(writer))
                    .containsEntry("ETA_BACKLOG_QUEUE_URL", "courier-eta-prod-archive-backlog");
            assertThat(EXISTING.grants(writer)).contains("sqs:SendMessage courier-eta-prod-archive-backlog");
        }
        assertThat(EXISTING.text(EXISTING.properties("BacklogMapping").path("FunctionName")))
                .contains("restore");
        assertThat(EXISTING.grants("restore"))
                .filteredOn(grant -> grant.startsWith("firehose:"))
                .hasSize(3);
    }
}
