package couriereta.lambda.firehose;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import software.amazon.awssdk.services.firehose.FirehoseClient;

/**
 * The queue in which records wait while Firehose will not take them. A message is the stream's name on a line, and then
 * one record.
 */
public final class Backlog {
    /** After a failure, Firehose is left alone for this long, so that not every batch waits for it. */
    private static final Duration REST = Duration.ofSeconds(30);

    private final AwsClients clients;
    private final String queueUrl;
    private final Clock clock;
    private volatile Instant restUntil = Instant.MIN;

    /** Without a queue's address there is no backlog, and an outage fails the batch. */
    public Backlog(AwsClients clients, String queueUrl, Clock clock) {
        this.clients = clients;
        this.queueUrl = queueUrl;
        this.clock = clock;
    }

    boolean exists() {
        return !queueUrl.isEmpty();
    }

    boolean isFirehoseResting() {
        return clock.instant().isBefore(restUntil);
    }

    void restFirehose() {
        restUntil = clock.instant().plus(REST);
    }

    void keep(String stream, byte[] record, Calls calls) {
        // SQS takes only XML's characters. Of the others, JSON has escaped all but these two.
        String text = new String(record, UTF_8).replace("\uFFFE", "\\uFFFE").replace("\uFFFF", "\\uFFFF");
        List<String> parts = text.getBytes(UTF_8).length <= Packer.MOST_RECORD_BYTES
                ? List.of(text)
                : text.lines().map(line -> line + "\n").toList();
        parts.forEach(part -> clients.queue()
                .sendMessage(request -> request.queueUrl(queueUrl)
                        .messageBody(stream + "\n" + part)
                        .overrideConfiguration(calls.deadline())));
    }

    /** Gives a message's record to its stream. */
    public static void restore(String message, FirehoseClient firehose, Calls calls) {
        String[] parts = message.split("\n", 2);
        new StreamWriter(firehose, parts[0]).put(List.of(parts[1].getBytes(UTF_8)), calls, taken -> {});
    }
}
