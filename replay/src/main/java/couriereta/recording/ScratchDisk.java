package couriereta.recording;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder for temporary files, and the message when its disk fails. */
record ScratchDisk(Path folder) {
    static ScratchDisk ofSystem() {
        return new ScratchDisk(Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** On Unix the file loses its name at once, so not even a killed process leaves it behind. */
    FileChannel newFile() throws IOException {
        return FileChannel.open(Files.createTempFile(folder, "courier-eta-", null), READ, WRITE, DELETE_ON_CLOSE);
    }

    UsageException failure(Throwable cause) {
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new UsageException(
                "cannot keep the events in " + place() + ": " + reason
                        + "; make room there, or set TMPDIR to a writable folder on another disk",
                cause);
    }

    private String place() {
        try {
            return folder + ", on the disk " + Files.getFileStore(folder);
        } catch (IOException noFolder) {
            return folder + ", which cannot be opened";
        }
    }
}
