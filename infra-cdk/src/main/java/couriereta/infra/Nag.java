package couriereta.infra;

import io.github.cdklabs.cdknag.NagPackSuppression;
import io.github.cdklabs.cdknag.NagSuppressions;
import io.github.cdklabs.cdknag.RegexAppliesTo;
import java.util.List;
import software.constructs.IConstruct;

/** Exceptions to cdk-nag's AwsSolutions pack, each made beside the resource it excuses. */
final class Nag {
    private Nag() {}

    static void accept(IConstruct construct, String rule, String reason) {
        suppress(construct, NagPackSuppression.builder().id("AwsSolutions-" + rule), reason);
    }

    /** Accepts only the wildcard resources that match, so that any other wildcard in the role is still reported. */
    static void acceptWildcard(IConstruct role, String resourceRegex, String reason) {
        RegexAppliesTo resources = RegexAppliesTo.builder()
                .regex("/^Resource::" + resourceRegex + "$/")
                .build();
        suppress(role, NagPackSuppression.builder().id("AwsSolutions-IAM5").appliesTo(List.of(resources)), reason);
    }

    /** The CDK's own grants of a key name {@code kms:GenerateDataKey*} and {@code kms:ReEncrypt*}. */
    static void acceptKeyActions(IConstruct scope) {
        suppress(
                scope,
                NagPackSuppression.builder()
                        .id("AwsSolutions-IAM5")
                        .appliesTo(List.of("Action::kms:GenerateDataKey*", "Action::kms:ReEncrypt*")),
                "Both are limited to the customer's one key.");
    }

    private static void suppress(IConstruct construct, NagPackSuppression.Builder rule, String reason) {
        NagSuppressions.addResourceSuppressions(
                construct, List.of(rule.reason(reason).build()), true);
    }
}
