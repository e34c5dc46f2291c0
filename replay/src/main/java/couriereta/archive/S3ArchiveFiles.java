package couriereta.archive;

import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.Calls;
import couriereta.local.ScratchFolder;
import couriereta.recording.FullDisk;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.Bucket;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A bucket, or a folder in one. What is fetched goes to a private temporary folder. */
public final class S3ArchiveFiles implements ArchiveFiles {
    private static final int PARALLEL_DOWNLOADS = 16;
    private static final Duration NO_LIMIT = Duration.ofDays(1);

    private static final Pattern DAY_FOLDER = Pattern.compile("(\\w+=[\\d-]+)/[^/]*$");

    private final S3Client s3;
    private final String bucket;
    private final String folder;
    private final ScratchFolder scratch;
    private final Map<String, Path> fetched = new ConcurrentHashMap<>();

    private S3ArchiveFiles(S3Client s3, String bucket, String folder) throws IOException {
        this.s3 = s3;
        this.bucket = bucket;
        this.folder = folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/";
        scratch = new ScratchFolder();
    }

    /** {@code location} is what follows {@code s3://}. */
    static S3ArchiveFiles at(String location, Account account) throws IOException {
        String[] parts = location.split("/", 2);
        if (parts[0].isEmpty()) {
            throw new UsageException("--from s3://" + location + " names no bucket");
        }
        return new S3ArchiveFiles(client(account), parts[0], parts.length > 1 ? parts[1] : "");
    }

    /** The bucket's name has the account's number in it, which only a listing tells. */
    public static S3ArchiveFiles ofStage(String stage, Account account) throws IOException {
        S3Client s3 = client(account);
        Pattern ours = Pattern.compile(Pattern.quote("courier-eta-" + stage) + "-\\d{12}-"
                + Pattern.quote(account.region().id()));
        try {
            String bucket = s3.listBucketsPaginator(request -> {}).buckets().stream()
                    .map(Bucket::name)
                    .filter(ours.asMatchPredicate())
                    .findFirst()
                    .orElseThrow(() -> new UsageException("this account has no bucket of stage " + stage + " in "
                            + account.region() + "; check --stage, --region and --profile"));
            return new S3ArchiveFiles(s3, bucket, "");
        } catch (SdkException failure) {
            throw new UsageException(
                    "cannot find the bucket of stage " + stage + ": " + causeOf(failure, "s3:ListAllMyBuckets")
                            + " Or name it, with --from s3://BUCKET.",
                    failure);
        }
    }

    private static S3Client client(Account account) {
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                // A checksum in a trailer is more than most other servers understand.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .forcePathStyle(account.endpoint() != null)
                .crossRegionAccessEnabled(account.endpoint() == null);
        account.wire(builder);
        return builder.build();
    }

    @Override
    public List<String> list(String prefix) {
        try {
            return s3
                    .listObjectsV2Paginator(request -> request.bucket(bucket).prefix(folder + prefix))
                    .contents()
                    .stream()
                    .map(object -> object.key().substring(folder.length()))
                    .toList();
        } catch (SdkException failure) {
            throw unreadable(failure, "s3:ListBucket");
        }
    }

    @Override
    public List<Path> fetch(List<String> names) {
        try {
            new Calls(PARALLEL_DOWNLOADS, NO_LIMIT)
                    .forEach(
                            names.stream()
                                    .filter(name -> !fetched.containsKey(name))
                                    .toList(),
                            this::download);
        } catch (SdkException failure) {
            throw FullDisk.explain(failure, ScratchFolder.PARENT) instanceof UsageException full
                    ? full
                    : unreadable(failure, "s3:GetObject");
        }
        return names.stream().map(fetched::get).filter(Objects::nonNull).toList();
    }

    /** Under a name of our own, as a key can be any text. */
    private void download(String name) {
        String day = DAY_FOLDER
                .matcher(name)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("undated");
        try {
            Path file = Files.createDirectories(scratch.resolve(day)).resolve(UUID.randomUUID() + ".parquet");
            s3.getObject(request -> request.bucket(bucket).key(folder + name), file);
            fetched.put(name, file);
        } catch (NoSuchKeyException expired) {
            // The bucket's retention took it after it was listed.
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), ScratchFolder.PARENT);
        }
    }

    @Override
    public void forgetFetched() {
        fetched.values().forEach(file -> file.toFile().delete());
        fetched.clear();
    }

    @Override
    public void put(String name, Path content) {
        change(
                name,
                "s3:PutObject",
                () -> s3.putObject(request -> request.bucket(bucket).key(folder + name), content));
    }

    @Override
    public void delete(String name) {
        change(
                name,
                "s3:DeleteObject",
                () -> s3.deleteObject(request -> request.bucket(bucket).key(folder + name)));
    }

    private void change(String name, String permission, Runnable call) {
        try {
            call.run();
        } catch (SdkException failure) {
            throw new UsageException(
                    "cannot change s3://" + bucket + "/" + folder + name + ": " + causeOf(failure, permission),
                    failure);
        }
    }

    private UsageException unreadable(SdkException failure, String permission) {
        return new UsageException(
                "cannot read s3://" + bucket + "/" + folder + ": " + causeOf(failure, permission), failure);
    }

    private static String causeOf(SdkException failure, String permission) {
        if (!(failure instanceof AwsServiceException refusal) || refusal.awsErrorDetails() == null) {
            return "the call did not get through: " + failure.getMessage();
        }
        return switch (String.valueOf(refusal.awsErrorDetails().errorCode())) {
            case "NoSuchBucket" -> "there is no such bucket.";
            case "AccessDenied" -> "these AWS credentials need " + permission + ".";
            case "ExpiredToken", "InvalidAccessKeyId", "InvalidToken", "SignatureDoesNotMatch" ->
                "AWS refused the credentials; sign in again.";
            default -> String.valueOf(refusal.getMessage());
        };
    }

    @Override
    public void close() {
        try (s3) {
            scratch.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
