package couriereta.infra;

import static couriereta.infra.PipelineFunction.COMPUTING_MB;
import static couriereta.infra.PipelineFunction.WAITING_MB;
import static couriereta.infra.Shorthand.allow;
import static couriereta.lambda.dynamo.Table.DESTINATIONS;
import static couriereta.lambda.dynamo.Table.ETAS;
import static couriereta.lambda.dynamo.Table.INCIDENTS;
import static couriereta.lambda.dynamo.Table.LOOKUP;
import static couriereta.lambda.dynamo.Table.ORDERS;
import static couriereta.lambda.dynamo.Table.TRACKS;

import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.OrdersHandler;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.RestoreHandler;
import couriereta.lambda.SlackHandler;
import couriereta.lambda.WatchHandler;
import couriereta.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.ArnFormat;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.events.IEventBus;
import software.constructs.Construct;

/** The functions, and each AWS call that their code may make. */
final class Functions extends Construct {
    final Program program;
    final PipelineFunction ingest;
    final PipelineFunction refresh;
    final PipelineFunction watch;
    final PipelineFunction notify;
    final PipelineFunction restore;

    /** Only with a topic of orders. */
    final Optional<PipelineFunction> orders;

    /** Only with a Slack channel. */
    final Optional<PipelineFunction> slack;

    Functions(
            Construct scope,
            Deployment deployment,
            Upstream upstream,
            Tables tables,
            ArchiveStreams streams,
            IEventBus bus) {
        super(scope, "Functions");
        program = new Program(this, deployment.settings(), upstream);

        ingest = new PipelineFunction(this, deployment, "ingest", IngestHandler.class, COMPUTING_MB, program);
        ingest.grant(tables.allow(TRACKS, "BatchGetItem", "PutItem"));
        ingest.grant(tables.allow(ETAS, "BatchGetItem", "PutItem", "DeleteItem"));

        refresh = new PipelineFunction(this, deployment, "refresh", RefreshHandler.class, COMPUTING_MB, program);
        refresh.grant(tables.allow(DESTINATIONS, "Scan", "BatchWriteItem", "PutItem"));
        // It removes rows, takes changes to the others as watch would, and scans them to make its index anew.
        refresh.grant(tables.allow(ETAS, "Scan", "BatchGetItem", "PutItem", "DeleteItem", "BatchWriteItem"));
        refresh.grant(tables.allow(TRACKS, "Scan", "BatchGetItem", "PutItem"));
        new ChangeTicks(this, deployment, refresh);
        connectToOrders(upstream.orders(), tables);
        refresh.runEveryMinute();

        watch = new PipelineFunction(this, deployment, "watch", WatchHandler.class, COMPUTING_MB, program);
        watch.grant(tables.allow(ETAS, "BatchGetItem", "PutItem", "DeleteItem"));
        watch.grant(tables.allow(TRACKS, "Scan", "Query", "BatchGetItem", "PutItem"));
        // It writes its own marks there, and scans until refresh has made its index.
        watch.grant(tables.allow(DESTINATIONS, "Scan", "BatchWriteItem"));
        watch.runEveryMinute();
        // Each runs its shards by invoking itself. By name, since a function cannot be made before its role's policy.
        Stream.of(refresh, watch)
                .forEach(function -> function.grant(allow(
                        List.of("lambda:InvokeFunction"),
                        Stack.of(this)
                                .formatArn(ArnComponents.builder()
                                        .service("lambda")
                                        .resource("function")
                                        .resourceName(deployment.name(function.name) + ":" + PipelineFunction.ALIAS)
                                        .arnFormat(ArnFormat.COLON_RESOURCE_NAME)
                                        .build()))));
        // Watch archives the fixes that release 0.2.0 held in a partition which has fallen silent.
        Stream.of(ingest, watch)
                .forEach(function -> function.grant(allow(
                        List.of("firehose:PutRecordBatch"),
                        streams.history.getDeliveryStreamArn(),
                        streams.quarantine.getDeliveryStreamArn())));

        // Ingest and watch look routes and deliveries up, and all three look one up to warm their SnapStart snapshot.
        Stream.of(ingest, refresh, watch)
                .forEach(function -> function.grant(tables.allow(DESTINATIONS, "BatchGetItem")));

        // Whichever advances a courier opens and closes their incident. Watch also looks for those that nobody has
        // renewed.
        Stream.of(ingest, refresh, watch)
                .forEach(function -> function.grant(tables.allow(INCIDENTS, "PutItem", "BatchWriteItem")));
        watch.grant(tables.allow(INCIDENTS, "Scan"));

        orders = upstream.ordersTopic()
                .map(topic ->
                        new PipelineFunction(this, deployment, "orders", OrdersHandler.class, COMPUTING_MB, program));
        orders.ifPresent(
                copier -> copier.grant(tables.allow(ORDERS, "BatchGetItem", "Query", "PutItem", "BatchWriteItem")));
        upstream.registry().ifPresent(registry -> {
            registry.serve(ingest);
            orders.ifPresent(registry::serve);
        });

        notify = new PipelineFunction(this, deployment, "notify", NotifyHandler.class, WAITING_MB, program);
        notify.function
                .addEnvironment(
                        Setting.TIMELINE_STREAM.variable(),
                        deployment.resources().timelineStream())
                .addEnvironment(Setting.EVENT_BUS.variable(), bus.getEventBusName())
                .addEnvironment(
                        Setting.BUS_EVENTS.variable(),
                        deployment.audience().busEvents().toString());
        notify.grant(allow(List.of("firehose:PutRecordBatch"), streams.timeline.getDeliveryStreamArn()));
        notify.grant(allow(List.of("events:PutEvents"), bus.getEventBusArn()));
        notify.grant(tables.allow(LOOKUP, "BatchWriteItem"));

        restore = new PipelineFunction(this, deployment, "restore", RestoreHandler.class, WAITING_MB, program);
        restore.grant(allow(
                List.of("firehose:PutRecordBatch"),
                streams.history.getDeliveryStreamArn(),
                streams.quarantine.getDeliveryStreamArn(),
                streams.timeline.getDeliveryStreamArn()));

        slack = deployment
                .audience()
                .slack()
                .map(channel -> connectToSlack(
                        new PipelineFunction(this, deployment, "slack", SlackHandler.class, WAITING_MB, program),
                        channel));
    }

    private PipelineFunction connectToSlack(PipelineFunction poster, NotificationTargets.Slack channel) {
        poster.function.addEnvironment(channel.setting().variable(), channel.address());
        if (channel.setting() == Setting.SLACK_SECRET_ARN) {
            poster.allowSecret(channel.address());
        } else {
            Annotations.of(poster)
                    .addWarningV2(
                            "courier-eta:slackWebhookUrl",
                            "Whoever can read the template or the function can now post to your Slack channel. Put the URL in Secrets Manager, and set slackWebhookSecretArn instead.");
        }
        return poster;
    }

    List<PipelineFunction> all() {
        return Stream.of(Stream.of(ingest, refresh, watch, notify, restore), orders.stream(), slack.stream())
                .flatMap(some -> some)
                .toList();
    }

    private void connectToOrders(OrderOrigin origin, Tables tables) {
        if (origin instanceof OrderOrigin.DataApi aurora) {
            refresh.function
                    .addEnvironment(Setting.DB_CLUSTER_ARN.variable(), aurora.clusterArn())
                    .addEnvironment(Setting.DB_SECRET_ARN.variable(), aurora.secretArn())
                    .addEnvironment(Setting.DB_NAME.variable(), aurora.name());
            refresh.grant(allow(List.of("rds-data:ExecuteStatement"), aurora.clusterArn()));
            // The Data API reads the secret with its caller's permissions.
            refresh.allowSecret(aurora.secretArn());
        } else if (origin instanceof OrderOrigin.Jdbc database) {
            refresh.function
                    .addEnvironment(Setting.DB_URL.variable(), database.url())
                    .addEnvironment(Setting.DB_SECRET_ARN.variable(), database.secretArn())
                    // A local run reads the local database, through its Data API.
                    .addEnvironment(Setting.DB_CLUSTER_ARN.variable(), program.onlyUnderSam(""))
                    .addLayers(program.drivers());
            database.rootCa()
                    .ifPresent(file ->
                            refresh.function.addLayers(program.layerOf("DatabaseCa", file, OrderOrigin.Jdbc.ROOT_CA)));
            database.network().ifPresent(refresh::runIn);
            refresh.allowSecret(database.secretArn());
        } else {
            refresh.grant(tables.allow(ORDERS, "BatchGetItem", "Query"));
        }
        // The local database has the standard columns, whatever the mapping says of the real one's.
        if (!program.environment.containsKey(Setting.DB_COLUMNS.variable())) {
            refresh.function.addEnvironment(Setting.DB_COLUMNS.variable(), program.onlyUnderSam(""));
        }
    }
}
