package couriereta.recording;

import couriereta.local.ScratchFolder;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Tells a failure that a full disk caused, in whichever library it came out, by asking the disks. */
public final class FullDisk {
    /** A library may have removed what it had half written, and a disk keeps some blocks for itself. */
    private static final long FULL_BELOW_BYTES = 1 << 20;

    private FullDisk() {}

    /** {@code failure} as it is, unless the disk of one of these folders is full. Call it before cleaning up. */
    public static RuntimeException explain(RuntimeException failure, Path... folders) {
        for (Path folder : folders) {
            try {
                FileStore disk = Files.getFileStore(folder);
                if (disk.getUsableSpace() < FULL_BELOW_BYTES) {
                    return named(folder, failure);
                }
            } catch (IOException unknown) {
                failure.addSuppressed(unknown);
            }
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (!(failure instanceof UsageException) && isNoSpace(String.valueOf(cause.getMessage()))) {
                return named(folders[0], failure);
            }
        }
        return failure;
    }

    private static boolean isNoSpace(String message) {
        return message.contains("No space left on device") || message.contains("quota exceeded");
    }

    private static UsageException named(Path folder, RuntimeException failure) {
        String disk;
        try {
            disk = "the disk " + Files.getFileStore(folder);
        } catch (IOException unknown) {
            disk = "the disk";
        }
        return new UsageException(
                disk + " is full, and has no room for " + folder + ". Nothing was replaced.", failure);
    }

    /** A failed query on the user's files: a full temporary disk, or else {@code problem} and the database's own words. */
    public static UsageException explainQuery(SQLException failure, String problem) {
        return explain(new IllegalStateException(failure), ScratchFolder.PARENT) instanceof UsageException full
                ? full
                : new UsageException(
                        problem + ": "
                                + String.valueOf(failure.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""),
                        failure);
    }
}
