package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import couriereta.estimate.Scorer;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.DynamoStores;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.pipeline.Stores;
import couriereta.settings.Settings;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What a handler runs on. Lambda's comes from the environment; a local run passes its own clock, loopback clients and
 * log.
 *
 * @param log takes each line of JSON
 */
public record Platform(Settings settings, Clock clock, AwsClients clients, Consumer<String> log) {
    static Platform fromEnvironment() {
        return fromEnvironment(AwsClients.fromEnvironment().persistent());
    }

    static Platform fromEnvironment(AwsClients clients) {
        return new Platform(Settings.from(System.getenv()), Clock.systemUTC(), clients, System.out::println);
    }

    /** Reads the calibration, so make one and keep it. */
    public Scorer scorer() {
        return new Scorer(settings.eta(), CalibrationFile.load(settings.calibration()));
    }

    /** Calls that are all cut off once this much time has passed. */
    public Calls calls(Duration timeLeft) {
        return new Calls(settings.parallelism(), timeLeft);
    }

    Calls calls(Context context) {
        return calls(Duration.ofMillis(context.getRemainingTimeInMillis()));
    }

    public Stores stores(Calls calls) {
        return DynamoStores.of(
                clients.dynamoDb(), settings.resources(), settings.eta().rowTtl(), calls);
    }

    /** Make one and keep it: it remembers an outage. */
    Backlog backlog() {
        return new Backlog(clients, settings.resources().backlogQueueUrl(), clock);
    }

    Telemetry telemetry(String function, Context context) {
        return new Telemetry(function, settings.resources().stage(), context.getAwsRequestId(), clock, log);
    }
}
