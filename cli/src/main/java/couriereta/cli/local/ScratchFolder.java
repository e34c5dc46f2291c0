package couriereta.cli.local;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A private temporary folder that goes even if this JVM is killed: a shell removes it when its input closes. A
 * PostgreSQL that outlived the JVM then misses its lock file and stops within a minute.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final String REMOVE_AT_END_OF_INPUT = "trap '' HUP INT TERM; read -r _; rm -rf -- \"$1\"";

    /** Where they usually are: {@code TMPDIR}. */
    public static final Path PARENT = Path.of(System.getProperty("java.io.tmpdir"));

    private final Path path;
    private final Process janitor;

    public ScratchFolder() throws IOException {
        this(PARENT, "courier-eta-");
    }

    public ScratchFolder(Path parent, String prefix) throws IOException {
        path = Files.createTempDirectory(parent, prefix);
        janitor = new ProcessBuilder("/bin/sh", "-c", REMOVE_AT_END_OF_INPUT, "sh", path.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() throws IOException {
        janitor.getOutputStream().close();
        janitor.onExit().join();
    }
}
