package couriereta.infra;

import static couriereta.infra.Shorthand.allow;
import static couriereta.lambda.dynamo.Table.DESTINATIONS;
import static couriereta.lambda.dynamo.Table.ETAS;
import static couriereta.lambda.dynamo.Table.TRACKS;

import couriereta.lambda.IngestHandler;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.settings.Setting;
import java.nio.file.Path;
import java.util.List;
import software.constructs.Construct;

/** The three functions, and each AWS call that their code may make. */
final class Functions extends Construct {
    final PipelineFunction ingest;
    final PipelineFunction refresh;
    final PipelineFunction watch;

    Functions(
            Construct scope,
            Deployment deployment,
            Path jar,
            Upstream upstream,
            Tables tables,
            ArchiveStreams streams) {
        super(scope, "Functions");
        Program program = new Program(this, deployment.settings(), jar);

        ingest = new PipelineFunction(this, deployment, "ingest", IngestHandler.class, program);
        ingest.grant(tables.allow(TRACKS, "BatchGetItem", "PutItem"));
        ingest.grant(tables.allow(ETAS, "BatchGetItem", "PutItem"));
        ingest.grant(allow(
                List.of("firehose:PutRecordBatch"),
                streams.history.getDeliveryStreamArn(),
                streams.quarantine.getDeliveryStreamArn()));

        refresh = new PipelineFunction(this, deployment, "refresh", RefreshHandler.class, program);
        refresh.grant(tables.allow(DESTINATIONS, "Scan", "BatchWriteItem"));
        connectToDatabase(upstream);
        refresh.runEveryMinute();

        watch = new PipelineFunction(this, deployment, "watch", WatchHandler.class, program);
        watch.grant(tables.allow(ETAS, "Scan", "BatchGetItem", "PutItem", "BatchWriteItem"));
        watch.grant(tables.allow(TRACKS, "Scan", "BatchGetItem", "PutItem"));
        // It writes one item there: the time of its last run, which the board shows.
        watch.grant(tables.allow(DESTINATIONS, "Scan", "BatchWriteItem"));
        watch.runEveryMinute();

        // Ingest and watch look routes and deliveries up, and all three look one up to warm their SnapStart snapshot.
        all().forEach(function -> function.grant(tables.allow(DESTINATIONS, "BatchGetItem")));
    }

    List<PipelineFunction> all() {
        return List.of(ingest, refresh, watch);
    }

    private void connectToDatabase(Upstream upstream) {
        refresh.function
                .addEnvironment(Setting.DB_CLUSTER_ARN.variable(), upstream.databaseClusterArn())
                .addEnvironment(Setting.DB_SECRET_ARN.variable(), upstream.databaseSecretArn())
                .addEnvironment(Setting.DB_NAME.variable(), upstream.databaseName());
        refresh.grant(allow(List.of("rds-data:ExecuteStatement"), upstream.databaseClusterArn()));
        // The Data API reads the secret with its caller's permissions.
        Shorthand.readSecret(this, upstream.databaseSecretArn()).forEach(refresh::grant);
        refresh.acceptAnyResource("kms:Decrypt is limited by its conditions to the database's secret.");
    }
}
