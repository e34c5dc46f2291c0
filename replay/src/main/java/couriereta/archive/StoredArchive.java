package couriereta.archive;

import couriereta.lambda.firehose.ParquetTable;
import couriereta.settings.UsageException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Parquet files of a replay or a stage, by day. */
public final class StoredArchive implements AutoCloseable {
    private final ArchiveFiles archiveFiles;
    private final String name;
    private final Map<ParquetTable, NavigableMap<LocalDate, List<String>>> listed = new EnumMap<>(ParquetTable.class);

    StoredArchive(ArchiveFiles archiveFiles, String name) {
        this.archiveFiles = archiveFiles;
        this.name = name;
    }

    /** As the user gave it. */
    public String name() {
        return name;
    }

    /** The days that have files. There is at least one. */
    public NavigableSet<LocalDate> days(ParquetTable table) {
        return filesOf(table).navigableKeySet();
    }

    /** The files of these days, both included, on this machine. */
    public List<Path> fetch(ParquetTable table, LocalDate first, LocalDate last) {
        return archiveFiles.fetch(filesOf(table).subMap(first, true, last, true).values().stream()
                .flatMap(List::stream)
                .sorted()
                .toList());
    }

    private NavigableMap<LocalDate, List<String>> filesOf(ParquetTable table) {
        return listed.computeIfAbsent(table, this::list);
    }

    /** People name the archive, or the table's folder in it. */
    private NavigableMap<LocalDate, List<String>> list(ParquetTable table) {
        for (String folder : List.of(table.label() + "/", "")) {
            String prefix = folder + table.partitionKey() + "=";
            // A name that starts with a dot is no data: macOS leaves such a twin beside each file that it copies.
            Pattern dated = Pattern.compile(Pattern.quote(prefix) + "(\\d{4}-\\d\\d-\\d\\d)/[^./][^/]*\\.parquet");
            NavigableMap<LocalDate, List<String>> days = new TreeMap<>();
            for (String file : archiveFiles.list(prefix)) {
                Matcher match = dated.matcher(file);
                if (match.matches()) {
                    days.computeIfAbsent(LocalDate.parse(match.group(1)), day -> new ArrayList<>())
                            .add(file);
                }
            }
            if (!days.isEmpty()) {
                return days;
            }
        }
        throw new UsageException("%s has no %s: there is no file like %s/%s=2026-03-10/*.parquet"
                .formatted(name, table.label(), table.label(), table.partitionKey()));
    }

    @Override
    public void close() {
        archiveFiles.close();
    }
}
