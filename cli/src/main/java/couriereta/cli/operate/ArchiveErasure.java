package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.archive.ArchiveFiles;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.DynamoErasure;
import couriereta.local.LocalArchive;
import couriereta.local.ScratchFolder;
import couriereta.replay.Progress;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** Finds one courier in an archive, and takes them out. Each file is replaced whole, so an interrupted run can be run again. */
final class ArchiveErasure {
    /** Where a courier can be. */
    enum Place {
        HISTORY("fixes in the history"),
        TIMELINE("events in the timeline"),
        QUARANTINE("lines in the quarantine"),
        RESULTS("rows and notifications in replay's files");

        final String title;

        Place(String title) {
            this.title = title;
        }
    }

    /**
     * What a search found.
     *
     * @param counts how often the courier is in each place that the archive has; empty if it is no archive
     * @param doors the events and rows that do not name the courier, but tell where one of their deliveries went
     */
    record Findings(Map<Place, Long> counts, long doors) {}

    /** Returns how much it found in the file. */
    private interface FileWork {
        long on(String name, Path file) throws IOException, SQLException;
    }

    /** Returns the line as it is to be kept, or null to drop it. */
    private interface LineEdit {
        @Nullable
        String of(String line) throws JsonProcessingException;
    }

    /** The attribute of a row that has the door's position. */
    private static final String DOOR = "errand";

    private static final List<String> RESULT_FILES = List.of("etas.jsonl", "updates.jsonl", "notifications.jsonl");

    /** Bounds the disk that a search of a bucket takes. */
    private static final int FILES_AT_ONCE = 64;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final ArchiveFiles archiveFiles;
    private final ParquetErasure parquet;
    private final String courierId;
    private final FixDecoder decoder;
    private final Path draft;
    private final Map<Place, Set<String>> affected = new EnumMap<>(Place.class);

    /** Their doors go wherever they are: by a delivery's id, any of its events can be joined to the courier's. */
    private final Set<String> deliveryIds = new HashSet<>();

    ArchiveErasure(
            ArchiveFiles archiveFiles,
            ArchiveDatabase sql,
            String courierId,
            FixDecoder decoder,
            ScratchFolder scratch) {
        this.archiveFiles = archiveFiles;
        parquet = new ParquetErasure(sql, courierId);
        this.courierId = courierId;
        this.decoder = decoder;
        draft = scratch.resolve("draft");
    }

    /** Only reads. */
    Findings search() throws IOException {
        Map<Place, Long> counts = new EnumMap<>(Place.class);
        for (Place place : Place.values()) {
            List<String> names = namesIn(place);
            if (!names.isEmpty()) {
                counts.put(place, search(place, names, (name, file) -> findCourier(place, name, file)));
            }
        }
        if (deliveryIds.isEmpty()) {
            return new Findings(counts, 0);
        }
        long doors =
                search(Place.TIMELINE, namesIn(Place.TIMELINE), (name, file) -> parquet.countDoors(file, deliveryIds))
                        + search(Place.RESULTS, namesIn(Place.RESULTS), this::countDoorsInRows);
        return new Findings(counts, doors);
    }

    private long search(Place place, List<String> names, FileWork count) throws IOException {
        long total = 0;
        try (ProgressBar progress =
                Progress.of("Searching the " + place.name().toLowerCase(Locale.ROOT), names.size())) {
            for (int from = 0; from < names.size(); from += FILES_AT_ONCE) {
                List<String> some = names.subList(from, Math.min(names.size(), from + FILES_AT_ONCE));
                archiveFiles.fetch(some);
                for (String name : some) {
                    long found = visit(name, count);
                    total += found;
                    if (found > 0) {
                        affected.computeIfAbsent(place, first -> new TreeSet<>())
                                .add(name);
                    }
                }
                archiveFiles.forgetFetched();
                progress.stepBy(some.size());
            }
        }
        return total;
    }

    /** After {@link #search}. */
    void erase() throws IOException {
        int files = affected.values().stream().mapToInt(Set::size).sum();
        try (ProgressBar progress = Progress.of("Erasing", files)) {
            for (Map.Entry<Place, Set<String>> place : affected.entrySet()) {
                for (String each : place.getValue()) {
                    visit(each, (name, file) -> {
                        erase(place.getKey(), name, file);
                        return 0;
                    });
                    archiveFiles.forgetFetched();
                    progress.step();
                }
            }
        }
    }

    private List<String> namesIn(Place place) {
        Stream<String> names = switch (place) {
            case HISTORY, TIMELINE ->
                archiveFiles.list(place.name().toLowerCase(Locale.ROOT) + "/").stream()
                        .filter(name -> name.endsWith(".parquet"));
            case QUARANTINE ->
                Stream.of("quarantine/", LocalArchive.QUARANTINE)
                        .flatMap(prefix -> archiveFiles.list(prefix).stream())
                        .filter(name -> name.matches("quarantine(\\.jsonl|/.*\\.(jsonl|gz))"));
            case RESULTS ->
                RESULT_FILES.stream().filter(name -> archiveFiles.list(name).contains(name));
        };
        return names.filter(name -> !name.contains("/.")).sorted().toList();
    }

    /** A file that has expired since it was listed has nothing. */
    private long visit(String name, FileWork work) throws IOException {
        try {
            long found = 0;
            for (Path file : archiveFiles.fetch(List.of(name))) {
                found += work.on(name, file);
            }
            return found;
        } catch (SQLException | JsonProcessingException | ZipException | EOFException e) {
            throw new UsageException(
                    "cannot read " + name + ", so the courier may be in it; mend or delete it, and run this again: "
                            + e.getMessage(),
                    e);
        }
    }

    /** Counts, and notes the courier's deliveries. */
    private long findCourier(Place place, String name, Path file) throws IOException, SQLException {
        return switch (place) {
            case HISTORY -> parquet.countFixes(file);
            case TIMELINE -> {
                deliveryIds.addAll(parquet.deliveriesIn(file));
                yield parquet.countEvents(file);
            }
            case QUARANTINE -> copyLines(name, file, this::unlessTheirs, OutputStream.nullOutputStream());
            case RESULTS ->
                countRows(name, file, row -> {
                    boolean theirs = namesThem(row);
                    if (theirs && !isIncident(row)) {
                        deliveryIds.add(row.path("delivery_id").asText());
                    }
                    return theirs;
                });
        };
    }

    private long countDoorsInRows(String name, Path file) throws IOException {
        return countRows(name, file, row -> hasTheirDoor(row) && !namesThem(row));
    }

    private long countRows(String name, Path file, Predicate<JsonNode> counted) throws IOException {
        return copyLines(
                name,
                file,
                line -> counted.test(rowOf(JSON.readTree(line))) ? null : line,
                OutputStream.nullOutputStream());
    }

    private void erase(Place place, String name, Path file) throws IOException, SQLException {
        switch (place) {
            case HISTORY -> {
                if (!parquet.copyWithoutFixes(file, draft)) {
                    archiveFiles.delete(name);
                    return;
                }
            }
            case TIMELINE -> {
                if (!parquet.copyBlanked(file, deliveryIds, draft)) {
                    archiveFiles.delete(name);
                    return;
                }
            }
            case QUARANTINE, RESULTS -> {
                try (OutputStream bytes = Files.newOutputStream(draft)) {
                    copyLines(
                            name,
                            file,
                            place == Place.RESULTS ? this::withoutCourier : this::unlessTheirs,
                            name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes);
                }
            }
        }
        archiveFiles.put(name, draft);
    }

    /** Returns how many lines the edit changed or dropped. */
    private static long copyLines(String name, Path file, LineEdit edit, OutputStream copy) throws IOException {
        long edited = 0;
        try (BufferedReader lines = QuarantinedFix.open(name, file);
                Writer out = new BufferedWriter(new OutputStreamWriter(copy, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String kept = edit.of(line);
                edited += line.equals(kept) ? 0 : 1;
                out.write(kept == null ? "" : kept + "\n");
            }
        }
        return edited;
    }

    private @Nullable String unlessTheirs(String quarantined) {
        return QuarantinedFix.of(quarantined).isOf(courierId, decoder) ? null : quarantined;
    }

    /** A line of the results is a row, or a notification with a row or an incident as its data. */
    private static JsonNode rowOf(JsonNode line) {
        return line.has("data") ? line.get("data") : line;
    }

    private static boolean isIncident(JsonNode row) {
        return row.has("incident_id");
    }

    private boolean isTheirs(JsonNode row) {
        return Ids.same(courierId, row.path("driver_id").textValue());
    }

    private boolean namesThem(JsonNode row) {
        return isTheirs(row) || isTheirs(row.path("previous"));
    }

    private boolean hasTheirDoor(JsonNode row) {
        return row.has(DOOR) && deliveryIds.contains(row.path("delivery_id").asText());
    }

    private @Nullable String withoutCourier(String line) throws JsonProcessingException {
        JsonNode whole = JSON.readTree(line);
        if (!(rowOf(whole) instanceof ObjectNode row) || !(namesThem(row) || hasTheirDoor(row))) {
            return line;
        }
        if (isIncident(row)) {
            return null;
        }
        if (namesThem(row) && row.path("previous") instanceof ObjectNode previous) {
            previous.remove(DynamoErasure.PERSONAL);
        }
        row.remove(isTheirs(row) ? DynamoErasure.PERSONAL : Set.of(DOOR));
        return whole.toString();
    }
}
