package couriereta.infra;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Tags;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.iam.PermissionsBoundary;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.kms.IKey;
import software.amazon.awscdk.services.kms.Key;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;
import software.constructs.Construct;

/** What a company asks of everything in its accounts. */
record Governance(Map<String, String> tags, Optional<String> kmsKeyArn, Optional<String> permissionsBoundary) {
    private static final String TAG_TEXT = "[\\p{L}\\p{N} _.:/=+@-]";

    static Governance read(ContextValues context) {
        Map<String, String> tags = context.pairs("tags");
        tags.forEach((name, value) -> {
            if (!name.matches("(?!aws:)" + TAG_TEXT + "{1,128}")
                    || !(value.matches(TAG_TEXT + "{0,256}") || ContextValues.isToken(value))) {
                throw context.invalid(
                        "tags", "like team=dispatch,cost-centre=42, in letters, digits, spaces and _.:/=+@-");
            }
        });
        return new Governance(
                tags,
                context.matching(
                        "kmsKeyArn",
                        "arn:aws[a-z-]*:kms:[a-z0-9-]+:\\d{12}:key/[\\w-]+",
                        "a key's ARN, like arn:aws:kms:REGION:ACCOUNT:key/ID"),
                context.matching(
                        "permissionsBoundary",
                        "(arn:aws[a-z-]*:iam::(\\d{12}|aws):policy/)?[\\w+=,.@/-]{1,640}",
                        "a managed policy's name or ARN"));
    }

    /** To everything in the scope, whenever it is added. */
    void applyTo(Construct scope) {
        tags.forEach(Tags.of(scope)::add);
        permissionsBoundary.ifPresent(policy -> PermissionsBoundary.of(scope)
                .apply(
                        policy.startsWith("arn:") || ContextValues.isToken(policy)
                                ? ManagedPolicy.fromManagedPolicyArn(scope, "Boundary", policy)
                                : ManagedPolicy.fromManagedPolicyName(scope, "Boundary", policy)));
    }

    /** The customer's key, for use in this scope; null for the services' own. */
    @Nullable
    IKey keyIn(Construct scope) {
        return kmsKeyArn
                .map(arn -> scope.getNode().tryFindChild("Key") instanceof IKey known
                        ? known
                        : Key.fromKeyArn(scope, "Key", arn))
                .orElse(null);
    }

    /** What reading and writing under the key takes. */
    Optional<PolicyStatement> keyUse() {
        return kmsKeyArn.map(arn -> Shorthand.allow(List.of("kms:Decrypt", "kms:GenerateDataKey"), arn));
    }

    Queue.Builder queue(Construct scope, String id) {
        return Queue.Builder.create(scope, id)
                .encryption(kmsKeyArn.isPresent() ? QueueEncryption.KMS : QueueEncryption.SQS_MANAGED)
                .encryptionMasterKey(keyIn(scope))
                .enforceSsl(true);
    }
}
