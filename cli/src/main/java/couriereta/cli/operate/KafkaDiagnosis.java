package couriereta.cli.operate;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.lambda.model.EventSourceMappingConfiguration;
import software.amazon.awssdk.services.lambda.model.SourceAccessConfiguration;
import software.amazon.awssdk.services.lambda.model.SourceAccessType;

/**
 * Why a mapping does not read Kafka, from the words of Lambda's guide to troubleshooting.
 *
 * @param topicKey the context value that names the mapping's topic
 */
record KafkaDiagnosis(EventSourceMappingConfiguration mapping, String topicKey) {

    /** Empty if Lambda's words do not point at Kafka. The last result says more than the reason of a stop, so it goes first. */
    Optional<String> cure() {
        return Stream.of(mapping.lastProcessingResult(), mapping.stateTransitionReason())
                .flatMap(words -> cureOf(String.valueOf(words).toLowerCase(Locale.ROOT)).stream())
                .findFirst();
    }

    /** Lambda documents no result for a topic that is missing. */
    String whyNothingWasRead() {
        return "Either %s has had no record to read, or it does not exist: check the context value %s."
                .formatted(topic(), topicKey);
    }

    private Optional<String> cureOf(String words) {
        // A connection error may go on to speak of authentication.
        if (says(words, "connection error|vpc")) {
            return Optional.of(network());
        }
        if (says(words, "failed to authenticate server")) {
            return Optional.of(
                    "Lambda does not trust the brokers. Put their CA's certificate in kafkaRootCaSecretArn, and check that theirs name their hosts.");
        }
        if (says(words, "private key")) {
            return Optional.of(
                    "kafkaSecretArn needs a certificate and a PKCS #8 privateKey, both as PEM, and the key bare or under PBES1.");
        }
        if (says(words, "authoriz|authz")) {
            return Optional.of(permissions());
        }
        if (says(words, "authentic|authn|sasl")) {
            return Optional.of(login());
        }
        if (says(words, "topic")) {
            return Optional.of("Create the topic %s, or correct the context value %s.".formatted(topic(), topicKey));
        }
        return says(words, "connect") ? Optional.of(network()) : Optional.empty();
    }

    private String network() {
        if (isMsk()) {
            return "The brokers' security group must admit itself, and their subnets must reach Lambda and STS: docs/how-to/deploy.md#prepare-your-clusters.";
        }
        String servers = String.join(
                ", ",
                mapping.selfManagedEventSource().endpointsAsStrings().values().stream()
                        .flatMap(List::stream)
                        .toList());
        return "Lambda cannot reach " + servers
                + (has(SourceAccessType.VPC_SUBNET)
                        ? ". The brokers must admit kafkaSecurityGroups, and kafkaSubnets must reach Lambda, STS and Secrets Manager"
                        : " from the internet. Check kafkaBootstrapServers; private brokers need kafkaSubnets")
                + ": docs/how-to/deploy-on-other-sources.md#any-kafka.";
    }

    private String permissions() {
        if (isMsk() && !has(SourceAccessType.SASL_SCRAM_512_AUTH)) {
            return "Check that neither the cluster's policy nor a permissions boundary denies the function's role.";
        }
        String group = mapping.selfManagedKafkaEventSourceConfig() != null
                ? mapping.selfManagedKafkaEventSourceConfig().consumerGroupId()
                : mapping.amazonManagedKafkaEventSourceConfig().consumerGroupId();
        return "The Kafka user needs Read and Describe on the topic %s and the group %s, and DescribeConfigs on the cluster."
                .formatted(topic(), group);
    }

    private String login() {
        if (has(SourceAccessType.CLIENT_CERTIFICATE_TLS_AUTH)) {
            return "The brokers refuse the certificate in kafkaSecretArn. They must trust its CA, and take mutual TLS on that port.";
        }
        if (isMsk()) {
            return has(SourceAccessType.SASL_SCRAM_512_AUTH)
                    ? "The brokers refuse the username or password in kafkaSecretArn. Check both, and that the secret is associated with the cluster."
                    : "Turn on the cluster's IAM authentication, or set kafkaSecretArn.";
        }
        return "The brokers refuse the username or password in kafkaSecretArn. Check both, and that kafkaAuth is their mechanism.";
    }

    private boolean isMsk() {
        return mapping.selfManagedEventSource() == null;
    }

    private boolean has(SourceAccessType type) {
        return mapping.sourceAccessConfigurations().stream()
                .map(SourceAccessConfiguration::type)
                .anyMatch(type::equals);
    }

    private String topic() {
        return String.join(", ", mapping.topics());
    }

    private static boolean says(String words, String regex) {
        return Pattern.compile(regex).matcher(words).find();
    }
}
