package couriereta.infra;

import java.util.List;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Aspects;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.sns.CfnSubscription;
import software.amazon.awscdk.services.sns.CfnTopic;
import software.amazon.awscdk.services.sns.ITopic;
import software.amazon.awscdk.services.sns.Topic;
import software.amazon.awscdk.services.sns.subscriptions.EmailSubscription;
import software.constructs.Construct;

/** Where every alarm goes. Not encrypted: CloudWatch cannot use SNS's own key, and an alarm holds only counts. */
final class AlarmTopic extends Construct {
    final ITopic topic;

    AlarmTopic(Construct scope, Deployment deployment) {
        super(scope, "AlarmTopic");
        topic = deployment
                .paging()
                .topicArn()
                .map(arn -> Topic.fromTopicArn(this, "Topic", arn))
                .orElseGet(() -> create(deployment));
        deployment.paging().email().ifPresent(email -> topic.addSubscription(new EmailSubscription(email)));
    }

    private ITopic create(Deployment deployment) {
        Topic own = Topic.Builder.create(this, "Topic")
                .topicName(deployment.name("alarms"))
                .enforceSsl(true)
                .build();
        Shorthand.pinLogicalId(own, "AlarmTopic");
        // Enforcing TLS replaces the topic's default policy, which is what would have let CloudWatch publish.
        own.addToResourcePolicy(PolicyStatement.Builder.create()
                .principals(List.of(new ServicePrincipal("cloudwatch.amazonaws.com")))
                .actions(List.of("sns:Publish"))
                .resources(List.of(own.getTopicArn()))
                .conditions(Shorthand.fromOwnAccount(this))
                .build());
        // As an aspect it runs at synthesis, when an app that uses the construct has added its own subscriptions.
        Aspects.of(own).add(node -> {
            if (node instanceof CfnTopic && !hasSubscriber(own)) {
                Annotations.of(own)
                        .addWarningV2(
                                "courier-eta:noSubscriber",
                                "Nobody is subscribed to the alarms. Set alarmEmail or alarmTopicArn, or subscribe to the topic "
                                        + deployment.name("alarms") + " yourself.");
            }
        });
        return own;
    }

    private static boolean hasSubscriber(ITopic topic) {
        String arn = topic.getTopicArn();
        return topic.getNode().getRoot().getNode().findAll().stream()
                .anyMatch(
                        node -> node instanceof CfnSubscription subscription && arn.equals(subscription.getTopicArn()));
    }
}
