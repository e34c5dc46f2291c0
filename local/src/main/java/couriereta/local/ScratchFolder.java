package couriereta.local;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A private temporary folder that goes even if this JVM is killed, and with it the PostgreSQL that runs in it. A shell,
 * the janitor, sees to both when its input closes.
 */
public final class ScratchFolder implements AutoCloseable {
    /**
     * A PostgreSQL that was stopped in order has left no folder. One that is starting gets a second to write its id; a
     * negative id is initdb's, which ends by itself once its files are gone, but may add some during their removal. QUIT
     * is PostgreSQL's immediate shutdown, whose last step removes the id.
     */
    private static final String JANITOR = """
            trap '' HUP INT TERM
            read -r _
            if [ -d "$2" ]; then
              sleep 1
              if read -r pid < "$2/postmaster.pid" && [ "$pid" -gt 1 ] && kill -s QUIT "$pid"; then
                for _ in 1 2 3 4 5; do [ -f "$2/postmaster.pid" ] && sleep 1; done
              fi
            fi
            for _ in 1 2 3; do rm -rf -- "$1" && break; sleep 1; done
            """;

    /**
     * Gives the janitor a process group of its own, so that it outlives a kill of the JVM's whole group. macOS has no
     * setsid, but its shell has job control without a terminal.
     */
    private static final String APART = """
            if command -v setsid; then exec setsid "$@"; fi
            trap '' HUP INT TERM
            exec 3<&0
            set -m
            "$@" <&3 &
            set +m
            wait
            """;

    /** Where they usually are: {@code TMPDIR}. */
    public static final Path PARENT = Path.of(System.getProperty("java.io.tmpdir"));

    private final Path path;
    private final Process janitor;
    private final List<Runnable> beforeRemoval = new ArrayList<>();

    public ScratchFolder() throws IOException {
        this(PARENT, "courier-eta-");
    }

    public ScratchFolder(Path parent, String prefix) throws IOException {
        path = Files.createTempDirectory(parent, prefix);
        janitor = new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        APART,
                        "sh",
                        "/bin/sh",
                        "-c",
                        JANITOR,
                        "sh",
                        path.toString(),
                        postgresData().toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** For what keeps files open in it, and is needed for as long as the folder is. */
    public void onClose(Runnable release) {
        beforeRemoval.add(release);
    }

    /** The data directory whose server the janitor stops. */
    Path postgresData() {
        return path.resolve("postgres");
    }

    @Override
    public void close() throws IOException {
        try {
            beforeRemoval.forEach(Runnable::run);
        } finally {
            janitor.getOutputStream().close();
            janitor.onExit().join();
        }
    }
}
