package couriereta.infra;

import couriereta.lambda.dynamo.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awscdk.services.dynamodb.ITable;
import software.amazon.awscdk.services.events.IEventBus;
import software.amazon.awscdk.services.lambda.IFunction;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.sns.ITopic;
import software.constructs.Construct;

/**
 * One stage of the pipeline, on your own Kafka and orders. Its stack needs an account and a region. docs/how-to/use-the-construct.md
 * has an example.
 */
public final class CourierEta extends Construct {
    private final Tables tables;
    private final IBucket bucket;
    private final IEventBus bus;
    private final ITopic alarmTopic;
    private final List<PipelineFunction> functions;
    private final Optional<HostedBoard> board;
    private final Optional<TrackingLinks> tracking;

    /** A value that cannot be right is an {@link IllegalArgumentException} that names it. */
    public CourierEta(Construct scope, String id, CourierEtaProps props) {
        this(scope, id, Deployment.read(props.context()));
    }

    private CourierEta(Construct scope, String id, Deployment deployment) {
        this(scope, id, deployment, ((Mode.Existing) deployment.mode()).upstream());
        deployment.governance().applyTo(this);
    }

    CourierEta(Construct scope, String id, Deployment deployment, Upstream upstream) {
        super(scope, id);
        tables = new Tables(this, deployment, upstream);
        bucket = new ArchiveBucket(this, deployment).bucket;
        Catalog catalog = new Catalog(this, deployment, bucket);
        new SavedQueries(this, deployment, bucket, catalog);
        ArchiveStreams streams = new ArchiveStreams(this, deployment, bucket, catalog);
        bus = Notifications.busOf(this, deployment);

        Functions pipeline = new Functions(this, deployment, upstream, tables, streams, bus);
        new FixSource(this, deployment, upstream, pipeline.ingest);
        upstream.ordersTopic()
                .ifPresent(topic -> new OrderFeed(this, deployment, upstream.kafka(), topic.name(), pipeline));
        Notifications notifications = new Notifications(this, deployment, bus, tables, pipeline);
        ArchiveBacklog backlog = new ArchiveBacklog(this, deployment, pipeline);
        board = deployment.board().map(choice -> new HostedBoard(this, deployment, choice, pipeline.program, tables));
        tracking = deployment.tracking().map(choice -> new TrackingLinks(this, deployment, choice, pipeline, tables));
        functions = Stream.of(
                        pipeline.all().stream(),
                        board.stream().map(hosted -> hosted.function),
                        tracking.stream().map(links -> links.function))
                .flatMap(some -> some)
                .toList();

        alarmTopic = new AlarmTopic(this, deployment).topic;
        Alarms alarms =
                new Alarms(this, deployment, alarmTopic, pipeline, streams, bucket, notifications, backlog.queue);
        upstream.ordersTopic().ifPresent(topic -> alarms.watchOrders(pipeline.orders.orElseThrow(), topic));
        board.ifPresent(hosted -> alarms.watchBoard(hosted.function));
        tracking.ifPresent(links -> alarms.watchTracking(links.function));
        // Two alarms take silence for failure, and would otherwise ring for as long as the rest takes to deploy.
        pipeline.all().forEach(function -> alarms.getNode().addDependency(function.alias));
        new FleetDashboard(this, deployment, alarms, pipeline, tables, streams);
        deployment.governance().kmsKeyArn().ifPresent(key -> Nag.acceptKeyActions(this));
    }

    /** The rows that frontends read. */
    public ITable getEtasTable() {
        return tables.get(Table.ETAS);
    }

    public ITable getTracksTable() {
        return tables.get(Table.TRACKS);
    }

    public ITable getDestinationsTable() {
        return tables.get(Table.DESTINATIONS);
    }

    /** The incidents that are open now. */
    public ITable getIncidentsTable() {
        return tables.get(Table.INCIDENTS);
    }

    /** The history, the timeline and the quarantine. */
    public IBucket getArchiveBucket() {
        return bucket;
    }

    /** Where the notifications go: yours, or the one that was made. */
    public IEventBus getEventBus() {
        return bus;
    }

    public ITopic getAlarmTopic() {
        return alarmTopic;
    }

    /** By name: ingest, refresh, watch, notify and restore; orders, slack, board and tracking where they are set up. */
    public Map<String, IFunction> getFunctions() {
        Map<String, IFunction> byName = new LinkedHashMap<>();
        functions.forEach(each -> byName.put(each.name, each.function));
        return Collections.unmodifiableMap(byName);
    }

    /** Empty without the hosted board. */
    public Optional<String> getBoardUrl() {
        return board.map(hosted -> hosted.address);
    }

    /** Empty without tracking links. With {@code trackingDomain}, point that name to it. */
    public Optional<String> getTrackingCloudFrontName() {
        return tracking.map(links -> links.site.cloudFrontName);
    }

    /** For the stack's outputs, by their names. */
    Map<String, String> addresses() {
        Map<String, String> addresses = new LinkedHashMap<>();
        addresses.put("ArchiveBucketName", bucket.getBucketName());
        addresses.put("EventBusArn", bus.getEventBusArn());
        addresses.put("AlarmTopicArn", alarmTopic.getTopicArn());
        functions.forEach(function -> addresses.put(function.name + "LogGroup", function.logs.getLogGroupName()));
        getTrackingCloudFrontName().ifPresent(name -> addresses.put("TrackingCloudFrontName", name));
        getBoardUrl().ifPresent(url -> addresses.put("BoardUrl", url));
        board.flatMap(hosted -> hosted.dispatchers).ifPresent(dispatchers -> {
            addresses.put("BoardUserPoolId", dispatchers.pool.getUserPoolId());
            addresses.putAll(dispatchers.programOutputs());
        });
        return addresses;
    }
}
