package couriereta.infra;

import java.util.List;
import software.amazon.awscdk.services.ec2.FlowLogDestination;
import software.amazon.awscdk.services.ec2.FlowLogOptions;
import software.amazon.awscdk.services.ec2.FlowLogTrafficType;
import software.amazon.awscdk.services.ec2.ISubnet;
import software.amazon.awscdk.services.ec2.InterfaceVpcEndpointAwsService;
import software.amazon.awscdk.services.ec2.InterfaceVpcEndpointOptions;
import software.amazon.awscdk.services.ec2.Port;
import software.amazon.awscdk.services.ec2.SecurityGroup;
import software.amazon.awscdk.services.ec2.SubnetConfiguration;
import software.amazon.awscdk.services.ec2.SubnetType;
import software.amazon.awscdk.services.ec2.Vpc;
import software.constructs.Construct;

/**
 * A VPC with no way to the internet. The functions run outside it, but Lambda's Kafka pollers take the brokers' subnets
 * and security group, and call Lambda and STS from there.
 */
final class SandboxNetwork extends Construct {
    private static final int KAFKA_IAM_PORT = 9098;

    final Vpc vpc;
    final SecurityGroup kafkaGroup;

    SandboxNetwork(Construct scope) {
        super(scope, "Network");
        vpc = Vpc.Builder.create(this, "Vpc")
                .maxAzs(2)
                .natGateways(0)
                .subnetConfiguration(List.of(SubnetConfiguration.builder()
                        .name("isolated")
                        .subnetType(SubnetType.PRIVATE_ISOLATED)
                        .cidrMask(24)
                        .build()))
                .build();
        vpc.addFlowLog(
                "Refused",
                FlowLogOptions.builder()
                        .trafficType(FlowLogTrafficType.REJECT)
                        .destination(FlowLogDestination.toCloudWatchLogs(
                                Shorthand.logGroup(this, "FlowLogs"),
                                Shorthand.serviceRole(this, "FlowLogRole", "vpc-flow-logs.amazonaws.com")))
                        .build());

        kafkaGroup = SecurityGroup.Builder.create(this, "KafkaGroup")
                .vpc(vpc)
                .description("Kafka brokers, Lambda pollers, their endpoints, and producers")
                .build();
        kafkaGroup.addIngressRule(kafkaGroup, Port.tcp(KAFKA_IAM_PORT), "Kafka with IAM authentication");
        kafkaGroup.addIngressRule(kafkaGroup, Port.HTTPS, "Pollers to the Lambda and STS endpoints");
        addEndpoint("Lambda", InterfaceVpcEndpointAwsService.LAMBDA);
        addEndpoint("Sts", InterfaceVpcEndpointAwsService.STS);
    }

    List<String> subnetIds() {
        return vpc.getIsolatedSubnets().stream().map(ISubnet::getSubnetId).toList();
    }

    private void addEndpoint(String id, InterfaceVpcEndpointAwsService service) {
        vpc.addInterfaceEndpoint(
                id,
                InterfaceVpcEndpointOptions.builder()
                        .service(service)
                        .securityGroups(List.of(kafkaGroup))
                        .open(false)
                        .build());
    }
}
