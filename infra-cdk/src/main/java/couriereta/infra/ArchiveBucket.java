package couriereta.infra;

import java.util.List;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.kms.IKey;
import software.amazon.awscdk.services.s3.BlockPublicAccess;
import software.amazon.awscdk.services.s3.Bucket;
import software.amazon.awscdk.services.s3.BucketEncryption;
import software.amazon.awscdk.services.s3.BucketMetrics;
import software.amazon.awscdk.services.s3.LifecycleRule;
import software.constructs.Construct;

/** Holds workers' locations, so it is private, logs who reads it, and forgets: no versions, and everything expires. */
final class ArchiveBucket extends Construct {
    static final String QUERY_RESULTS = "athena-results/";
    /** Where Firehose puts what it could not split, partition or convert. */
    static final String ERRORS = "errors/";
    /** The request metrics that count writes to {@link #ERRORS}. */
    static final String ERRORS_FILTER = "errors";

    private static final int QUERY_RESULT_DAYS = 7;
    private static final int ACCESS_LOG_DAYS = 365;

    final Bucket bucket;

    ArchiveBucket(Construct scope, Deployment deployment) {
        super(scope, "Archive");
        Bucket accessLogs =
                privateBucket("AccessLogs", deployment, ACCESS_LOG_DAYS).build();
        Shorthand.pinLogicalId(accessLogs, "AccessLogBucket");

        Stack stack = Stack.of(this);
        IKey key = deployment.governance().keyIn(this);
        bucket = privateBucket("Bucket", deployment, deployment.retentionDays())
                .bucketName(String.join("-", deployment.name(), stack.getAccount(), stack.getRegion()))
                .encryption(key == null ? BucketEncryption.S3_MANAGED : BucketEncryption.KMS)
                .encryptionKey(key)
                .bucketKeyEnabled(key == null ? null : true)
                .serverAccessLogsBucket(accessLogs)
                .metrics(List.of(
                        BucketMetrics.builder().id(ERRORS_FILTER).prefix(ERRORS).build()))
                .build();
        bucket.addLifecycleRule(LifecycleRule.builder()
                .prefix(QUERY_RESULTS)
                .expiration(Duration.days(QUERY_RESULT_DAYS))
                .build());
        Shorthand.pinLogicalId(bucket, "ArchiveBucket");
    }

    private Bucket.Builder privateBucket(String id, Deployment deployment, int retentionDays) {
        return Bucket.Builder.create(this, id)
                .encryption(BucketEncryption.S3_MANAGED)
                .blockPublicAccess(BlockPublicAccess.BLOCK_ALL)
                .enforceSsl(true)
                .lifecycleRules(List.of(LifecycleRule.builder()
                        .expiration(Duration.days(retentionDays))
                        .abortIncompleteMultipartUploadAfter(Duration.days(1))
                        .build()))
                .removalPolicy(deployment.disposable() ? RemovalPolicy.DESTROY : RemovalPolicy.RETAIN)
                .autoDeleteObjects(deployment.disposable());
    }
}
