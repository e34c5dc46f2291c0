package couriereta.infra;

import couriereta.lambda.dynamo.Table;
import java.nio.file.Path;
import java.util.Optional;
import software.amazon.awscdk.CfnOutput;
import software.amazon.awscdk.Environment;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.amazon.awscdk.services.events.IEventBus;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.sns.ITopic;
import software.constructs.Construct;

/** One stage of the pipeline. */
final class CourierEtaStack extends Stack {

    CourierEtaStack(Construct scope, Deployment deployment, Path functionsJar) {
        super(scope, deployment.name(), props(deployment));
        Upstream upstream = deployment.mode() instanceof Mode.Existing existing
                ? existing.upstream()
                : createSandbox(deployment, (Mode.Sandbox) deployment.mode());

        Tables tables = new Tables(this, deployment);
        IBucket bucket = new ArchiveBucket(this, deployment).bucket;
        Catalog catalog = new Catalog(this, deployment, bucket);
        new SavedQueries(this, deployment, bucket, catalog);
        ArchiveStreams streams = new ArchiveStreams(this, deployment, bucket, catalog);

        IEventBus bus = Notifications.busOf(this, deployment);
        Functions functions = new Functions(this, deployment, functionsJar, upstream, tables, streams, bus);
        new FixSource(this, deployment, upstream, functions.ingest);
        Notifications notifications = new Notifications(this, deployment, bus, tables.get(Table.ETAS), functions);

        ITopic alarmTopic = new AlarmTopic(this, deployment).topic;
        Alarms alarms = new Alarms(this, deployment, alarmTopic, functions, streams, bucket, notifications);
        // Two alarms take silence for failure, and would otherwise ring for as long as the rest takes to deploy.
        functions.all().forEach(function -> alarms.getNode().addDependency(function.alias));
        new FleetDashboard(this, deployment, alarms, functions, tables, streams);

        deployment.board().ifPresent(choice -> {
  HostedBoard board = new HostedBoard(this, deployment, choice, functions.program, tables);
  output("BoardUrl", board.address);
  board.dispatchers.ifPresent(dispatchers -> output("BoardUserPoolId", dispatchers.pool.getUserPoolId()));
});

output("EtasTableName", deployment.resources().etasTable());
        output("ArchiveBucketName", bucket.getBucketName());
        output("EventBusArn", bus.getEventBusArn());
        output("AlarmTopicArn", alarmTopic.getTopicArn());
        functions.all().forEach(function -> output(function.name + "LogGroup", function.logs.getLogGroupName()));
    }

    /** The sandbox names no account: with one, the CDK would look up its availability zones. */
    private static StackProps props(Deployment deployment) {
        return StackProps.builder()
                .description("Live delivery ETAs from courier GPS fixes")
                .env(Environment.builder()
                        .account(deployment.mode() instanceof Mode.Existing existing ? existing.account() : null)
                        .region(deployment.region())
                        .build())
                .build();
    }

    private Upstream createSandbox(Deployment deployment, Mode.Sandbox sandbox) {
        SandboxNetwork network = new SandboxNetwork(this);
        SandboxKafka kafka = new SandboxKafka(this, deployment.name(), sandbox.brokerType(), network);
        SandboxDatabase database = new SandboxDatabase(
                this, network.vpc, deployment.resources().database().deliveriesTable());

        output("KafkaClusterArn", kafka.clusterArn);
        output("ProducerSecurityGroup", network.kafkaGroup.getSecurityGroupId());
        output("ProducerSubnets", Fn.join(",", network.subnetIds()));
        output("DatabaseClusterArn", database.clusterArn);
        output("DatabaseSecretArn", database.secretArn);
        return new Upstream(
                kafka.clusterArn, Optional.empty(), database.clusterArn, database.secretArn, SandboxDatabase.NAME);
    }

    private void output(String name, String value) {
        CfnOutput.Builder.create(this, name).value(value).build();
    }
}
