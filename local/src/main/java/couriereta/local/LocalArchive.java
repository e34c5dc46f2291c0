package couriereta.local;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import couriereta.lambda.firehose.ParquetTable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Firehose and S3 would keep: the history and the timeline as Parquet, and the quarantine as lines of JSON. */
public final class LocalArchive {
    public static final String QUARANTINE = "quarantine.jsonl";

    private final Path folder;
    private final ParquetFolder history;
    private final ParquetFolder timeline;

    /** Records wait in the folder {@code scratch} until they are turned into Parquet. */
    public LocalArchive(Path folder, Path scratch) throws IOException {
        this.folder = folder.toAbsolutePath();
        history = new ParquetFolder(ParquetTable.HISTORY, this.folder, scratch);
        timeline = new ParquetFolder(ParquetTable.TIMELINE, this.folder, scratch);
        append(quarantineFile(), List.of());
    }

    public Path folder() {
        return folder;
    }

    public ParquetFolder history() {
        return history;
    }

    public ParquetFolder timeline() {
        return timeline;
    }

    public Path quarantineFile() {
        return folder.resolve(QUARANTINE);
    }

    public synchronized void appendQuarantine(List<byte[]> records) {
        append(quarantineFile(), records);
    }

    public void flush() {
        history.flush();
        timeline.flush();
    }

    static void append(Path file, List<byte[]> records) {
        try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
            for (byte[] record : records) {
                out.write(record);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
