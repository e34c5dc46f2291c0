package couriereta.infra;

import java.util.Optional;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Aspects;
import software.amazon.awscdk.CfnOutput;
import software.amazon.awscdk.CfnResource;
import software.amazon.awscdk.Environment;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.constructs.Construct;
import software.constructs.IConstruct;

/** The construct as a stack of its own, with a sandbox to run on if it has no clusters. */
final class CourierEtaStack extends Stack {

    /** The CDK leaves this id out of logical ids, which thus stay those of release 0.1.0. */
    static final String UNNAMED = "Default";

    CourierEtaStack(Construct scope, Deployment deployment) {
        super(scope, deployment.name(), props(deployment));
        Upstream upstream = deployment.mode() instanceof Mode.Existing existing
                ? existing.upstream()
                : createSandbox(deployment, (Mode.Sandbox) deployment.mode());

        CourierEta pipeline = new CourierEta(this, UNNAMED, deployment, upstream);
        deployment.governance().applyTo(this);
        output("EtasTableName", deployment.resources().etasTable());
        pipeline.addresses().forEach(this::output);
        Aspects.of(this).add(CourierEtaStack::nameForSam);
    }

    /** Without this id, SAM looks for one in the construct's path, and prints a warning for each that is nested. */
    private static void nameForSam(IConstruct node) {
        if (node instanceof CfnResource resource) {
            resource.addMetadata("SamResourceId", resource.getLogicalId());
        }
    }

    /** The sandbox names no account: with one, the CDK would look up its availability zones. */
    private static StackProps props(Deployment deployment) {
        return StackProps.builder()
                .description("Live delivery ETAs from courier GPS fixes")
                .env(Environment.builder()
                        .account(
                                deployment.mode().home().map(Arns.Home::account).orElse(null))
                        .region(deployment
                                .region()
                                .orElseThrow(() -> ContextValues.missing(
                                        "region", "a region like eu-west-1, since no ARN names one")))
                        .build())
                .build();
    }

    private Upstream createSandbox(Deployment deployment, Mode.Sandbox sandbox) {
        Annotations.of(this)
                .addWarningV2(
                        "courier-eta:sandbox",
                        "This is a sandbox with its own MSK and Aurora clusters: about $420 a month while idle, with the default brokers."
                                + " Remove it with `npx cdk destroy`, or use your own clusters with mode=existing. See docs/how-to/deploy.md.");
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
                new MskCluster(kafka.clusterArn, Optional.empty()),
                new OrderOrigin.DataApi(database.clusterArn, database.secretArn, SandboxDatabase.NAME),
                Optional.empty());
    }

    private void output(String name, String value) {
        CfnOutput.Builder.create(this, name).value(value).build();
    }
}
