package couriereta.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.lambda.tracking.KeyStorage;
import couriereta.lambda.tracking.LinkKeys;
import couriereta.local.DataFolder;
import couriereta.local.LocalStack;
import couriereta.local.WholeFile;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a demo or a pilot keeps the keys of its tracking links, and a note by which {@code courier-eta link} and {@code model} find it while it runs. */
public record LinkFolder(Path path) implements KeyStorage {
    /** Among the files of the stack's state. */
    static final String NAME = "tracking";

    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * A demo or pilot that serves links.
     *
     * @param tables the endpoint of its DynamoDB
     * @param modelsTable null in the note of an earlier release, like {@code calibration}
     */
    public record Run(
            long pid,
            long tablesPid,
            String pageUrl,
            String tables,
            String destinationsTable,
            @Nullable String modelsTable,
            @Nullable String calibration) {
        static Run ofThisProcess(String pageUrl, LocalStack stack) {
            ProcessHandle self = ProcessHandle.current();
            return new Run(
                    self.pid(),
                    stack.dynamo().process().pid(),
                    pageUrl,
                    stack.dynamo().endpoint().toString(),
                    stack.settings().resources().destinationsTable(),
                    stack.settings().resources().modelsTable(),
                    Path.of(stack.settings().calibration()).toAbsolutePath().toString());
        }

        /** The note outlives its run, and one id alone may have gone to another process by then. */
        boolean serves() {
            return ProcessHandle.of(pid).stream()
                    .flatMap(ProcessHandle::descendants)
                    .anyMatch(child -> child.pid() == tablesPid);
        }
    }

    /** With new keys, unless an earlier run has left some. */
    static LinkFolder create(Path path) {
        LinkFolder folder = new LinkFolder(path);
        if (!Files.exists(folder.keyFile())) {
            folder.write(LinkKeys.random());
        }
        folder.read();
        return folder;
    }

    /** In a pilot's {@code --data}, or the folder that a demo prints. */
    public static LinkFolder in(Path given) {
        return Stream.of(DataFolder.stateIn(given, NAME), given)
                .map(LinkFolder::new)
                .filter(folder -> Files.isRegularFile(folder.keyFile()))
                .findFirst()
                .orElseThrow(() -> new UsageException("--from " + given
                        + " is neither a pilot's --data nor the folder that a running demo has printed"));
    }

    @Override
    public LinkKeys read() {
        try {
            return LinkKeys.parse(Files.readString(keyFile()), keyFile().toString());
        } catch (IOException e) {
            throw new UsageException("cannot read the key of the tracking links: " + e, e);
        }
    }

    @Override
    public void write(LinkKeys keys) {
        write(keyFile(), keys.toJson());
    }

    void announce(Run run) {
        write(runFile(), JSON.valueToTree(run).toString());
    }

    /** Null if none is running. */
    public @Nullable Run running() {
        try {
            Run run = Files.exists(runFile()) ? JSON.readValue(runFile().toFile(), Run.class) : null;
            return run != null && run.serves() ? run : null;
        } catch (IOException e) {
            throw new UsageException("cannot read " + runFile() + ": " + e, e);
        }
    }

    private void write(Path file, String text) {
        try {
            Files.setPosixFilePermissions(Files.createDirectories(path), PosixFilePermissions.fromString("rwx------"));
            WholeFile.write(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UsageException("cannot write " + file + ": " + e, e);
        }
    }

    private Path keyFile() {
        return path.resolve("link-keys.json");
    }

    private Path runFile() {
        return path.resolve("run.json");
    }
}
