package couriereta.replay.archive;

import couriereta.lambda.aws.Account;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an archive. */
public final class ArchiveOptions {
    private static final String S3 = "s3://";

    @Option(
            names = "--from",
            paramLabel = "DIR|s3://BUCKET",
            description = "A replay's --out, a stage's bucket, or a copy of one.")
    private @Nullable String from;

    @Option(
            names = "--stage",
            paramLabel = "NAME",
            description = "Instead of --from: the bucket of this deployed stage.")
    private @Nullable String stage;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "The AWS profile. Default: whatever the AWS CLI would use.")
    private @Nullable String profile;

    @Option(names = "--region", paramLabel = "NAME", description = "Default: AWS_REGION, else the profile's.")
    private @Nullable String region;

    @Option(names = "--endpoint", paramLabel = "URL", description = "Another server that speaks S3.")
    private @Nullable URI endpoint;

    public boolean isGiven() {
        return from != null || stage != null;
    }

    public StoredArchive open() throws IOException {
        if (stage != null && from == null) {
            return new StoredArchive(S3Shelf.ofStage(stage, account()), "stage " + stage);
        }
        if (stage != null || from == null) {
            throw new UsageException("give either --from, with a folder or s3://BUCKET, or --stage");
        }
        if (from.startsWith(S3)) {
            return new StoredArchive(S3Shelf.at(from.substring(S3.length()), account()), from);
        }
        if (!Files.isDirectory(Path.of(from))) {
            throw new UsageException("--from " + from + " is not a folder; give a replay's --out, or s3://BUCKET");
        }
        return new StoredArchive(new FolderShelf(Path.of(from).toAbsolutePath().normalize()), from);
    }

    /** What no result may be written over: all that is in the tables' folders. */
    public List<Path> inputs() {
        return from == null || from.startsWith(S3)
                ? List.of()
                : Stream.of(ParquetTable.values())
                        .map(table -> Path.of(from, table.label()))
                        .toList();
    }

    private Account account() {
        return Account.signedIn(profile, region, endpoint);
    }
}
