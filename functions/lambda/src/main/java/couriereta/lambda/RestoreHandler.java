package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.telemetry.Metric;
import java.util.Map;

/** Brings the records of the {@link Backlog} to Firehose. While it throws, they stay in the queue. */
public final class RestoreHandler implements RequestHandler<SQSEvent, Map<String, Long>> {
    private final Platform platform;

    public RestoreHandler() {
        this(Platform.fromEnvironment());
    }

    public RestoreHandler(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Map<String, Long> handleRequest(SQSEvent event, Context context) {
        Calls calls = platform.calls(context);
        event.getRecords()
                .forEach(message ->
                        Backlog.restore(message.getBody(), platform.clients().firehose(), calls));
        Map<Metric, Long> counts =
                Map.of(Metric.RECORDS_RESTORED, (long) event.getRecords().size());
        platform.telemetry("restore", context).finish(counts);
        return Metric.named(counts);
    }
}
