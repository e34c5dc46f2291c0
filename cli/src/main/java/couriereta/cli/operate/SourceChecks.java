package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import couriereta.archive.DeployedSettings;
import couriereta.lambda.dynamo.Table;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.kafka.KafkaClient;
import software.amazon.awssdk.services.kafka.model.BadRequestException;
import software.amazon.awssdk.services.kafka.model.NotFoundException;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.EventSourceMappingConfiguration;

/** The doctor's checks of the way from Kafka, and from the other sources, into the functions. */
record SourceChecks(String stage, LambdaClient lambda, KafkaClient kafka) {
    private static final Pattern TIMESTAMP_TYPE = Pattern.compile("message\\.timestamp\\.type\\W+(\\w+)");

    private static final String NOTHING_READ = "No records processed";

    CheckResult fixesMapping() {
        return kafkaMapping("ingest", "topic");
    }

    CheckResult ordersMapping() {
        return kafkaMapping("orders", "ordersTopic");
    }

    private CheckResult kafkaMapping(String function, String topicKey) {
        Optional<EventSourceMappingConfiguration> found = kafkaMappingOf(function);
        if (found.isEmpty()) {
            return CheckResult.wrong("Nothing feeds " + function + ". Deploy the stack again.");
        }
        KafkaDiagnosis diagnosis = new KafkaDiagnosis(found.get(), topicKey);
        CheckResult symptom = judge(found.get(), function, diagnosis.cure());
        return symptom.status() == CheckResult.Status.WELL
                        && resultOf(found.get()).startsWith(NOTHING_READ)
                ? CheckResult.unchecked(symptom.text() + " " + diagnosis.whyNothingWasRead())
                : symptom;
    }

    /** A move to another cluster leaves the old mapping for some minutes, while Lambda deletes it. */
    private Optional<EventSourceMappingConfiguration> kafkaMappingOf(String function) {
        return mappingsOf(function).stream()
                .filter(mapping -> mapping.hasTopics() && !mapping.state().equals("Deleting"))
                .findFirst();
    }

    /** Notify has one for each table that it announces. They are counted, since a stage may have given its tables any names. */
    CheckResult streamMappings() {
        long needed = Stream.of(Table.values()).filter(Table::isAnnounced).count();
        List<EventSourceMappingConfiguration> mappings = mappingsOf("notify");
        List<String> lines = new ArrayList<>();
        boolean wrong = mappings.size() < needed;
        if (wrong) {
            lines.add("%d of the %d streams, of rows, incidents and actions, feed notify. Deploy the stack again."
                    .formatted(mappings.size(), needed));
        }
        for (EventSourceMappingConfiguration mapping : mappings) {
            CheckResult symptom = judge(mapping, "notify", Optional.empty());
            wrong |= symptom.status() == CheckResult.Status.WRONG;
            lines.add(
                    mapping.eventSourceArn().replaceFirst(".*:table/([^/]+)/stream/.*", "$1") + ": " + symptom.text());
        }
        String text = String.join("\n", lines);
        return wrong ? CheckResult.wrong(text) : CheckResult.well(text);
    }

    private static CheckResult judge(EventSourceMappingConfiguration mapping, String function, Optional<String> cure) {
        String result = resultOf(mapping);
        String facts = "%s (%s); last result: %s."
                .formatted(mapping.state(), mapping.stateTransitionReason(), result.replaceFirst("\\.\\s*$", ""));
        if (mapping.state().startsWith("Disabl")) {
            return CheckResult.wrong(facts + " " + cure.orElse("Mend that.")
                    + " Then: aws lambda update-event-source-mapping --enabled --uuid " + mapping.uuid());
        }
        return result.startsWith("PROBLEM")
                ? CheckResult.wrong(facts + " " + cure.orElse("Read the log of " + function + "."))
                : CheckResult.well(facts);
    }

    private static String resultOf(EventSourceMappingConfiguration mapping) {
        return requireNonNullElse(mapping.lastProcessingResult(), NOTHING_READ);
    }

    CheckResult timestampType() {
        Optional<EventSourceMappingConfiguration> mapping = kafkaMappingOf("ingest");
        if (mapping.isEmpty()) {
            return CheckResult.unchecked("No mapping names the topic.");
        }
        String topic = mapping.get().topics().get(0);
        if (mapping.get().selfManagedEventSource() != null) {
            return CheckResult.unchecked("AWS cannot show this outside MSK. See that " + topic
                    + " has message.timestamp.type=LogAppendTime, with kafka-configs.sh or your provider's console.");
        }
        String configs;
        try {
            configs = kafka.describeTopic(request ->
                            request.clusterArn(mapping.get().eventSourceArn()).topicName(topic))
                    .configs();
        } catch (BadRequestException notOffered) {
            return CheckResult.unchecked("MSK would not describe the topic ("
                    + notOffered.awsErrorDetails().errorMessage() + "). Use kafka-configs.sh to see that " + topic
                    + " has LogAppendTime.");
        } catch (NotFoundException absent) {
            return CheckResult.wrong(
                    "MSK does not find the topic " + topic + ". Create it, or correct the context value topic.");
        }
        Matcher type = TIMESTAMP_TYPE.matcher(
                new String(Base64.getMimeDecoder().decode(requireNonNullElse(configs, "")), UTF_8));
        if (!type.find()) {
            return CheckResult.unchecked(
                    topic + " takes the brokers' log.message.timestamp.type, which should be LogAppendTime.");
        }
        return type.group(1).equals("LogAppendTime")
                ? CheckResult.well(topic + " has LogAppendTime.")
                : CheckResult.wrong(topic + " has " + type.group(1)
                        + ", so producers' clocks are the receipt time. Set message.timestamp.type=LogAppendTime.");
    }

    private List<EventSourceMappingConfiguration> mappingsOf(String function) {
        return lambda.listEventSourceMappings(
                        request -> request.functionName(DeployedSettings.nameIn(stage, function) + ":live"))
                .eventSourceMappings();
    }
}
