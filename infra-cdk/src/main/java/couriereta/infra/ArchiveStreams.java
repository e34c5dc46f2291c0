package couriereta.infra;

import static couriereta.infra.Shorthand.allow;

import couriereta.lambda.firehose.ParquetTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Size;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.kinesisfirehose.Compression;
import software.amazon.awscdk.services.kinesisfirehose.DataFormatConversionProps;
import software.amazon.awscdk.services.kinesisfirehose.DeliveryStream;
import software.amazon.awscdk.services.kinesisfirehose.DynamicPartitioningProps;
import software.amazon.awscdk.services.kinesisfirehose.EnableLogging;
import software.amazon.awscdk.services.kinesisfirehose.InputFormat;
import software.amazon.awscdk.services.kinesisfirehose.MetadataExtractionProcessor;
import software.amazon.awscdk.services.kinesisfirehose.OutputFormat;
import software.amazon.awscdk.services.kinesisfirehose.RecordDeAggregationProcessor;
import software.amazon.awscdk.services.kinesisfirehose.S3Bucket;
import software.amazon.awscdk.services.kinesisfirehose.SchemaConfiguration;
import software.amazon.awscdk.services.kinesisfirehose.StreamEncryption;
import software.amazon.awscdk.services.kms.IKey;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.s3.IBucket;
import software.constructs.Construct;

/** The Firehose streams into the bucket: accepted fixes and notifications as Parquet, and rejected fixes as gzipped JSON Lines. */
final class ArchiveStreams extends Construct {
    private static final String QUARANTINE_PREFIX = "quarantine/";
    private static final int BUFFER_SECONDS = 60;

    /** A report downloads every file of its days, and this makes them a fifth as many. */
    private static final int TIMELINE_BUFFER_SECONDS = 300;

    final DeliveryStream history;
    final DeliveryStream timeline;
    final DeliveryStream quarantine;

    private final IBucket bucket;
    private final Role role;
    private final @Nullable IKey key;

    ArchiveStreams(Construct scope, Deployment deployment, IBucket bucket, Catalog catalog) {
        super(scope, "Streams");
        this.bucket = bucket;
        role = deliveryRole();
        key = deployment.governance().keyIn(this);
        deployment.governance().keyUse().ifPresent(role::addToPolicy);
        history = parquetStream("HistoryStream", ParquetTable.HISTORY, BUFFER_SECONDS, deployment, catalog);
        timeline = parquetStream("TimelineStream", ParquetTable.TIMELINE, TIMELINE_BUFFER_SECONDS, deployment, catalog);
        quarantine = stream(
                "QuarantineStream",
                deployment.resources().quarantineStream(),
                destination("quarantine", BUFFER_SECONDS)
                        .dataOutputPrefix(QUARANTINE_PREFIX + "!{timestamp:yyyy-MM-dd}/")
                        .compression(Compression.GZIP)
                        .fileExtension(".jsonl.gz"));
    }

    private DeliveryStream parquetStream(
            String id, ParquetTable table, int bufferSeconds, Deployment deployment, Catalog catalog) {
        catalog.allowReadingSchema(role, table);
        String day = table.partitionKey();
        DeliveryStream stream = stream(
                id,
                table.streamIn(deployment.resources()),
                destination(table.label(), bufferSeconds)
                        .dataOutputPrefix("%s/%s=!{partitionKeyFromQuery:%s}/".formatted(table.label(), day, day))
                        .dynamicPartitioning(
                                DynamicPartitioningProps.builder().enabled(true).build())
                        // The functions pack many lines into a record, because Firehose bills each record as 5 KB or
                        // more.
                        .processors(List.of(
                                RecordDeAggregationProcessor.json(),
                                MetadataExtractionProcessor.jq16(Map.of(day, "." + day))))
                        .dataFormatConversion(DataFormatConversionProps.builder()
                                .schemaConfiguration(SchemaConfiguration.fromCfnTable(catalog.table(table)))
                                .inputFormat(InputFormat.OPENX_JSON)
                                .outputFormat(OutputFormat.PARQUET)
                                .build())
                        .bufferingSize(Size.mebibytes(64)));
        stream.getNode().addDependency(catalog);
        return stream;
    }

    private S3Bucket.Builder destination(String name, int bufferSeconds) {
        LogGroup logs = Shorthand.logGroup(this, name + "Logs");
        role.addToPolicy(allow(List.of("logs:PutLogEvents"), logs.getLogGroupArn()));
        return S3Bucket.Builder.create(bucket)
                // Closed to the CDK's own grants, which would let Firehose delete from the bucket.
                .role(role.withoutPolicyUpdates())
                .encryptionKey(key)
                .bufferingInterval(Duration.seconds(bufferSeconds))
                .errorOutputPrefix(
                        ArchiveBucket.ERRORS + name + "/!{firehose:error-output-type}/!{timestamp:yyyy-MM-dd}/")
                .loggingConfig(new EnableLogging(logs));
    }

    private DeliveryStream stream(String id, String name, S3Bucket.Builder destination) {
        DeliveryStream stream = DeliveryStream.Builder.create(this, id)
                .deliveryStreamName(name)
                .destination(destination.build())
                .encryption(key == null ? StreamEncryption.awsOwnedKey() : StreamEncryption.customerManagedKey(key))
                .build();
        Shorthand.pinLogicalId(stream, id);
        // Firehose tries its permissions when the stream is created.
        stream.getNode().addDependency(role);
        return stream;
    }

    private Role deliveryRole() {
        Role created = Role.Builder.create(this, "Role")
                .assumedBy(new ServicePrincipal("firehose.amazonaws.com"))
                .build();
        created.addToPolicy(allow(
                List.of("s3:GetBucketLocation", "s3:ListBucket", "s3:ListBucketMultipartUploads"),
                bucket.getBucketArn()));
        created.addToPolicy(
                allow(List.of("s3:AbortMultipartUpload", "s3:GetObject", "s3:PutObject"), bucket.arnForObjects("*")));
        Nag.acceptWildcard(created, "<\\w*ArchiveBucket\\.Arn>\\/\\*", "Firehose chooses the names of its objects.");
        return created;
    }
}
