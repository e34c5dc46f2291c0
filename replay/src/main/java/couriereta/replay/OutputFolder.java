package couriereta.replay;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.LocalArchive;
import couriereta.local.ScratchFolder;
import couriereta.replay.files.FullDisk;
import couriereta.replay.files.Overwrites;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder of {@code --out}. It replaces an earlier replay's results, once the new ones are whole, and nothing else. */
final class OutputFolder {
    static final String ETAS = "etas.jsonl";
    static final String UPDATES = "updates.jsonl";
    static final String REPORT = "report.json";
    private static final String QUARANTINE = "quarantine.jsonl";
    private static final String HISTORY = "history";

    private final Path folder;

    /** Refuses at once a folder that could not take the results later. */
    OutputFolder(Path folder, List<Path> inputs) throws IOException {
        this.folder = folder;
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new UsageException("--out " + folder + " is not a folder, and cannot be made one", e);
        }
        if (!Files.isWritable(folder)) {
            throw new UsageException("--out " + folder + " is not writable");
        }
        boolean replayed = holdsAReplay();
        for (String name : List.of(ETAS, UPDATES, QUARANTINE, HISTORY, REPORT)) {
            Path result = folder.resolve(name);
            if (Files.exists(result, NOFOLLOW_LINKS) && !replayed) {
                throw new UsageException(result + " exists and is not from a replay; choose another --out");
            }
        }
        for (Path result : oldResults()) {
            Overwrites.refuse(result, inputs, "--out");
        }
    }

    private boolean holdsAReplay() {
        try {
            JsonNode report = Report.JSON.readTree(folder.resolve(REPORT).toFile());
            return report.has("outcomes") && report.has("write_units");
        } catch (IOException noReport) {
            return false;
        }
    }

    /** Moves in the archive, which must be flushed, and the other results. If that fails, the old ones are left whole. */
    void publish(LocalArchive archive, List<Path> results) {
        try (ScratchFolder staging = new ScratchFolder(folder, ".replay-")) {
            Map<Path, Path> fresh = new LinkedHashMap<>();
            for (Path file : historyFiles(archive.historyFolder())) {
                fresh.put(
                        folder.resolve(HISTORY).resolve(archive.historyFolder().relativize(file)), file);
            }
            fresh.put(folder.resolve(QUARANTINE), archive.quarantineFile());
            results.forEach(file -> fresh.put(folder.resolve(file.getFileName()), file));
            new FileSwap(folder, staging.resolve(".")).replace(oldResults(), fresh);
            Files.createDirectories(folder.resolve(HISTORY));
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), folder);
        }
    }

    private List<Path> oldResults() throws IOException {
        Path history = folder.resolve(HISTORY);
        return Stream.concat(
                        Stream.of(REPORT, ETAS, UPDATES, QUARANTINE)
                                .map(folder::resolve)
                                .filter(file -> Files.exists(file, NOFOLLOW_LINKS)),
                        Files.isDirectory(history) ? historyFiles(history).stream() : Stream.empty())
                .toList();
    }

    private static List<Path> historyFiles(Path history) throws IOException {
        String ours = "delivery_date=[^/]+/" + LocalArchive.FILE_PREFIX + "[0-9a-f-]{36}\\.parquet";
        try (Stream<Path> files = Files.walk(history, 2)) {
            return files.filter(file -> history.relativize(file).toString().matches(ours))
                    .toList();
        }
    }
}
