package couriereta.archive;

import couriereta.lambda.aws.Account;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name an archive. */
public final class ArchiveOptions {
    private static final String S3 = "s3://";

    @Option(
            names = "--from",
            paramLabel = "DIR|s3://BUCKET",
            description = "A replay's --out, a pilot's --data, a stage's bucket, or a copy of one.")
    private @Nullable String from;

    @Option(
            names = "--stage",
            paramLabel = "NAME",
            description = "Instead of --from: the bucket of this deployed stage.")
    private @Nullable String stage;

    @Mixin
    private AwsOptions aws = new AwsOptions();

    public boolean isGiven() {
        return from != null || stage != null;
    }

    /** Null with {@code --from}. */
    public @Nullable String stage() {
        return stage;
    }

    public StoredArchive open() throws IOException {
        return new StoredArchive(archiveFiles(), stage == null ? String.valueOf(from) : "stage " + stage);
    }

    public ArchiveFiles archiveFiles() throws IOException {
        if (stage != null && from == null) {
            return S3ArchiveFiles.ofStage(stage, account());
        }
        if (stage != null || from == null) {
            throw new UsageException("give either --from, with a folder or s3://BUCKET, or --stage");
        }
        if (from.startsWith(S3)) {
            return S3ArchiveFiles.at(from.substring(S3.length()), account());
        }
        if (!Files.isDirectory(Path.of(from))) {
            throw new UsageException("--from " + from + " is not a folder; give a replay's --out, or s3://BUCKET");
        }
        return FolderArchiveFiles.open(Path.of(from).toAbsolutePath().normalize());
    }

    /** What no result may be written over: all that is in the tables' folders. */
    public List<Path> inputs() {
        return from == null || from.startsWith(S3)
                ? List.of()
                : Stream.of(ParquetTable.values())
                        .map(table -> Path.of(from, table.label()))
                        .toList();
    }

    public Account account() {
        return aws.account();
    }
}
