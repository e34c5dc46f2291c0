package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.StopLookup;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.events.Bus;
import couriereta.lambda.events.CloudEvent;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.firehose.FirehoseArchive;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.lambda.tracking.Links;
import couriereta.notify.Change;
import couriereta.notify.EventType;
import couriereta.notify.ForecastCheck;
import couriereta.notify.News;
import couriereta.notify.Notification;
import couriereta.notify.RowChange;
import couriereta.settings.Resources;
import couriereta.tracking.Removal;
import couriereta.tracking.TrackedDelivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a batch from the stream of rows, incidents or actions into the timeline, the board's lookup and events on the bus.
 * It throws only when AWS fails it. The event is taken as plain maps: a typed one would fail as a whole on one record
 * that does not fit.
 */
public final class NotifyHandler implements RequestHandler<Map<String, Object>, Map<String, Long>> {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_LOGGED = 10;

    private final Platform platform;
    private final Backlog backlog;
    private final Primer primer;
    private final @Nullable Function<TrackedDelivery, String> linkOf;

    public NotifyHandler() {
        this(Platform.fromEnvironment());
        primer.start();
    }

    public NotifyHandler(Platform platform) {
        this(platform, linksOfStage(platform));
    }

    /** {@code linkOf} is null without tracking links. */
    public NotifyHandler(Platform platform, @Nullable Function<TrackedDelivery, String> linkOf) {
        this.platform = platform;
        this.linkOf = linkOf;
        backlog = platform.backlog();
        primer = Primer.ofNotify(platform);
    }

    private static @Nullable Function<TrackedDelivery, String> linksOfStage(Platform platform) {
        String page = platform.settings().resources().links().pageUrl();
        if (page.isEmpty()) {
            return null;
        }
        Links links = platform.links();
        return delivery -> links.make(page, delivery);
    }

    @Override
    public Map<String, Long> handleRequest(Map<String, Object> event, Context context) {
        return run(
                JSON.valueToTree(event)
                        .path("Records")
                        .valueStream()
                        .map(StreamRecord::new)
                        .toList(),
                context);
    }

    /** {@link #handleRequest}, for records that are at hand. */
    public Map<String, Long> run(List<StreamRecord> records, Context context) {
        Resources resources = platform.settings().resources();
        List<CloudEvent> events = new ArrayList<>();
        List<Map<String, String>> skipped = new ArrayList<>();
        List<RowChange> rows = new ArrayList<>();
        for (StreamRecord record : records) {
            try {
                Change change = changeOf(record);
                events.addAll(eventsOf(change, resources.stage(), linkOf != null));
                if (change instanceof RowChange ofRow) {
                    rows.add(ofRow);
                }
            } catch (RuntimeException bad) {
                skipped.add(Map.of("sequenceNumber", record.sequenceNumber(), "problem", bad.toString()));
            }
        }

        // The timeline first: while it cannot be stored the batch is tried again, and people must not be told each
        // time.
        Calls calls = platform.calls(context);
        Telemetry telemetry = platform.telemetry("notify", context);
        List<News> kept = events.stream()
                .map(CloudEvent::notification)
                .filter(news -> news.type() != EventType.TRACKING_STARTED)
                .toList();
        new FirehoseArchive(platform.clients().firehose(), platform.settings(), calls, backlog, telemetry)
                .addToTimeline(kept);
        StopLookup.of(platform.clients().dynamoDb(), resources, calls).follow(rows);
        events.removeIf(event ->
                !platform.settings().busEvents().contains(event.notification().type()));
        if (linkOf != null) {
            platform.trackingStore(calls).putOutcomes(Removal.outcomesIn(kept));
            // Not with the decoding above, where a key that cannot be read would have the change skipped.
            Function<TrackedDelivery, String> link = linkOf;
            events.replaceAll(event -> event.notification() instanceof Notification news
                    ? CloudEvent.of(news, resources.stage(), link.apply(TrackedDelivery.of(news.row())))
                    : event);
        }
        Map<CloudEvent, String> refused = new Bus(platform.clients().eventBridge(), resources, calls).publish(events);
        refused.forEach(
                (event, error) -> skipped.add(Map.of("id", event.notification().id(), "problem", error)));

        Map<Metric, Long> counts = Map.of(
                Metric.ROW_CHANGES, (long) records.size(),
                Metric.ROWS_EXPIRED,
                        records.stream().filter(StreamRecord::isExpiry).count(),
                Metric.NOTIFICATIONS, (long) (events.size() - refused.size()),
                Metric.NOTIFICATIONS_SKIPPED, (long) skipped.size());

        skipped.stream().limit(MOST_LOGGED).forEach(fields -> telemetry.warn("skipped a change", fields));
        telemetry.publishChecks(kept.stream()
                .flatMap(news -> Stream.ofNullable(news instanceof Notification ofRow ? ForecastCheck.of(ofRow) : null))
                .toList());
        telemetry.finish(counts);
        return Metric.named(counts);
    }

    static List<CloudEvent> eventsOf(StreamRecord record, String stage, boolean tracked) {
        return eventsOf(changeOf(record), stage, tracked);
    }

    private static @Nullable Change changeOf(StreamRecord record) {
        return record.isExpiry() ? null : record.change();
    }

    private static List<CloudEvent> eventsOf(@Nullable Change change, String stage, boolean tracked) {
        Notification started =
                tracked && change instanceof RowChange.Written written ? written.trackingStarted() : null;
        List<CloudEvent> events = change == null
                ? List.of()
                : Stream.<News>concat(Stream.ofNullable(started), change.notifications().stream())
                        .map(news -> CloudEvent.of(news, stage))
                        .toList();
        if (!events.stream().allMatch(Bus::takes)) {
            throw new IllegalArgumentException("the item is too large to announce");
        }
        return events;
    }
}
