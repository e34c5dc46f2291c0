package couriereta.replay;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.LocalArchive;
import couriereta.local.ParquetFolder;
import couriereta.local.ScratchFolder;
import couriereta.recording.FullDisk;
import couriereta.recording.InputProtection;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder of {@code --out}. It replaces an earlier replay's results, once the new ones are whole, and nothing else. */
final class OutputFolder {
    static final String ETAS = "etas.jsonl";
    static final String UPDATES = "updates.jsonl";
    static final String REPORT = "report.json";
    static final String NOTIFICATIONS = "notifications.jsonl";

    private static final List<String> FILES = List.of(REPORT, ETAS, UPDATES, NOTIFICATIONS, LocalArchive.QUARANTINE);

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
        for (String name : Stream.concat(
                        FILES.stream(), Stream.of(ParquetTable.values()).map(ParquetTable::label))
                .toList()) {
            Path result = folder.resolve(name);
            if (Files.exists(result, NOFOLLOW_LINKS) && !replayed) {
                throw new UsageException(result + " exists and is not from a replay; choose another --out");
            }
        }
        for (Path result : oldResults()) {
            InputProtection.refuse(result, inputs, "--out");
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

    /** Moves in the archive and the other results. If that fails, the old ones are left whole. */
    void publish(LocalArchive archive, List<Path> results) {
        try (ScratchFolder staging = new ScratchFolder(folder, ".replay-")) {
            Map<Path, Path> fresh = new LinkedHashMap<>();
            archive.flush();
            for (Path file : parquetFiles(archive.folder())) {
                fresh.put(folder.resolve(archive.folder().relativize(file)), file);
            }
            fresh.put(folder.resolve(LocalArchive.QUARANTINE), archive.quarantineFile());
            results.forEach(file -> fresh.put(folder.resolve(file.getFileName()), file));
            new FileSwap(folder, staging.resolve(".")).replace(oldResults(), fresh);
            for (ParquetTable table : ParquetTable.values()) {
                Files.createDirectories(folder.resolve(table.label()));
            }
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), folder);
        }
    }

    private List<Path> oldResults() throws IOException {
        return Stream.concat(
                        FILES.stream().map(folder::resolve).filter(file -> Files.exists(file, NOFOLLOW_LINKS)),
                        parquetFiles(folder).stream())
                .toList();
    }

    private static List<Path> parquetFiles(Path archive) throws IOException {
        List<Path> files = new ArrayList<>();
        for (ParquetTable table : ParquetTable.values()) {
            files.addAll(ParquetFolder.filesIn(archive, table));
        }
        return files;
    }
}
