package couriereta.recording;

import couriereta.local.ScratchFolder;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;

/** A file that a command writes: never over an input, and whole or not at all. */
public final class ResultFile {
    private final Path file;

    /** Refuses at once what would otherwise fail after all the work. */
    public ResultFile(Path file, Collection<Path> inputs, String option) {
        InputProtection.refuse(file, inputs, option);
        if (Files.isDirectory(file)) {
            throw new UsageException("cannot write " + file + ": it is a folder; give " + option + " a file's name");
        }
        this.file = file;
    }

    public void write(String text) {
        Path folder = file.toAbsolutePath().resolveSibling("");
        try {
            if (!Files.exists(file)) {
                replace(Files.createDirectories(folder).resolve(file.getFileName()), text);
            } else if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), text);
            } else {
                Files.writeString(file, text); // A device or a pipe, such as /dev/null, must stay what it is.
            }
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), folder) instanceof UsageException full
                    ? full
                    : new UsageException("cannot write " + file + ": " + e, e);
        }
    }

    private static void replace(Path target, String text) throws IOException {
        try (ScratchFolder staging = new ScratchFolder(target.resolveSibling(""), ".courier-eta-")) {
            Path draft = Files.writeString(staging.resolve("draft"), text);
            if (Files.exists(target)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
