package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.DynamoErasure;
import couriereta.local.DuckDb;
import couriereta.local.ScratchFolder;
import couriereta.replay.Progress;
import couriereta.replay.archive.Shelf;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import me.tongfei.progressbar.ProgressBar;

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

    private static final List<String> RESULT_FILES = List.of("etas.jsonl", "updates.jsonl", "notifications.jsonl");

    /** Bounds the disk that a search of a bucket takes. */
    private static final int FILES_AT_ONCE = 64;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final Shelf shelf;
    private final Sql sql;
    private final String courierId;
    private final FixDecoder decoder;
    private final Path draft;
    private final Map<String, Place> affected = new LinkedHashMap<>();
    private final Map<Place, Long> counts = new EnumMap<>(Place.class);

    ArchiveErasure(Shelf shelf, Sql sql, String courierId, FixDecoder decoder, ScratchFolder scratch) {
        this.shelf = shelf;
        this.sql = sql;
        this.courierId = courierId;
        this.decoder = decoder;
        draft = scratch.resolve("draft");
    }

    /** Only reads. Returns how much is in each place that the archive has; nothing if it is no archive. */
    Map<Place, Long> search() throws IOException {
        for (Place place : Place.values()) {
            List<String> names = namesIn(place);
            try (ProgressBar progress =
                    Progress.of("Searching the " + place.name().toLowerCase(Locale.ROOT), names.size())) {
                for (int from = 0; from < names.size(); from += FILES_AT_ONCE) {
                    List<String> some = names.subList(from, Math.min(names.size(), from + FILES_AT_ONCE));
                    shelf.fetch(some);
                    for (String name : some) {
                        long found = visit(name, place, false);
                        counts.merge(place, found, Long::sum);
                        if (found > 0) {
                            affected.put(name, place);
                        }
                    }
                    shelf.forgetFetched();
                    progress.stepBy(some.size());
                }
            }
        }
        return counts;
    }

    /** After {@link #search}. */
    void erase() throws IOException {
        try (ProgressBar progress = Progress.of("Erasing", affected.size())) {
            for (Map.Entry<String, Place> file : affected.entrySet()) {
                visit(file.getKey(), file.getValue(), true);
                shelf.forgetFetched();
                progress.step();
            }
        }
    }

    private List<String> namesIn(Place place) {
        Stream<String> names = switch (place) {
            case HISTORY, TIMELINE ->
                shelf.list(place.name().toLowerCase(Locale.ROOT) + "/").stream()
                        .filter(name -> name.endsWith(".parquet"));
            case QUARANTINE ->
                shelf.list("quarantine").stream().filter(name -> name.matches("quarantine(\\.jsonl|/.*\\.(jsonl|gz))"));
            case RESULTS ->
                RESULT_FILES.stream().filter(name -> shelf.list(name).contains(name));
        };
        return names.filter(name -> !name.contains("/.")).sorted().toList();
    }

    /** Returns how often the file has the courier. One that has expired since it was listed has not. */
    private long visit(String name, Place place, boolean erasing) throws IOException {
        try {
            long found = 0;
            for (Path file : shelf.fetch(List.of(name))) {
                found += place == Place.HISTORY || place == Place.TIMELINE
                        ? inParquet(name, file, place, erasing)
                        : inLines(name, file, place, erasing);
            }
            return found;
        } catch (SQLException | JsonProcessingException | ZipException | EOFException e) {
            throw new UsageException(
                    "cannot read " + name + ", so the courier may be in it; mend or delete it, and run this again: "
                            + e.getMessage(),
                    e);
        }
    }

    private long inParquet(String name, Path file, Place place, boolean erasing) throws SQLException {
        String table = Sql.parquet(List.of(file));
        Map<String, Long> rowsById = new HashMap<>();
        sql.forEach(
                "SELECT id, count(*) FROM (SELECT unnest([driver_id%s]) AS id FROM %s) GROUP BY id"
                        .formatted(place == Place.TIMELINE ? ", nullif(previous_driver_id, driver_id)" : "", table),
                row -> rowsById.put(row.getString(1), row.getLong(2)));
        int couriers = rowsById.size();
        rowsById.keySet().removeIf(id -> !Ids.same(courierId, id));
        if (erasing && place == Place.HISTORY && rowsById.size() == couriers) {
            shelf.delete(name);
        } else if (erasing && !rowsById.isEmpty()) {
            String theirs =
                    rowsById.keySet().stream().map(DuckDb::literal).collect(Collectors.joining(", ", " IN (", ")"));
            String kept = place == Place.HISTORY
                    ? "FROM " + table + " WHERE NOT coalesce(driver_id" + theirs + ", false)"
                    : "SELECT * REPLACE (" + blanked(table, theirs) + ") FROM " + table;
            sql.run("COPY (" + kept + ") TO " + DuckDb.literal(draft.toString()) + " (FORMAT parquet)");
            shelf.put(name, draft);
        }
        return rowsById.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The events stay, for the clients' reports, without whose they were and without the doors that would retrace a route. */
    private String blanked(String table, String theirs) throws SQLException {
        Set<String> columns = new HashSet<>();
        sql.forEach("DESCRIBE FROM " + table, column -> columns.add(column.getString(1)));
        return Stream.concat(
                        Stream.of("driver_id", "previous_driver_id")
                                .map(column -> "if(%2$s%1$s, '(erased)', %2$s) AS %2$s".formatted(theirs, column)),
                        Stream.of("dest_lat", "dest_lon")
                                .filter(columns::contains)
                                .map(column -> "if(driver_id%s, NULL, %s) AS %2$s".formatted(theirs, column)))
                .collect(Collectors.joining(", "));
    }

    private long inLines(String name, Path file, Place place, boolean erasing) throws IOException {
        long found = 0;
        try (BufferedReader lines = QuarantinedFix.open(name, file);
                OutputStream bytes = erasing ? Files.newOutputStream(draft) : OutputStream.nullOutputStream();
                Writer out = new BufferedWriter(new OutputStreamWriter(
                        erasing && name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String kept = place == Place.RESULTS
                        ? withoutCourier(line)
                        : QuarantinedFix.of(line).isOf(courierId, decoder) ? null : line;
                found += line.equals(kept) ? 0 : 1;
                out.write(kept == null ? "" : kept + "\n");
            }
        }
        if (erasing) {
            shelf.put(name, draft);
        }
        return found;
    }

    /** Of a row, or of a notification with a row as its data. */
    private String withoutCourier(String line) throws JsonProcessingException {
        JsonNode whole = JSON.readTree(line);
        if (!((whole.has("data") ? whole.get("data") : whole) instanceof ObjectNode row)) {
            return line;
        }
        boolean theirs = Ids.same(courierId, row.path("driver_id").textValue());
        if (!theirs && !Ids.same(courierId, row.at("/previous/driver_id").textValue())) {
            return line;
        }
        if (row.path("previous") instanceof ObjectNode previous) {
            previous.remove(DynamoErasure.PERSONAL);
        }
        if (theirs) {
            row.remove(DynamoErasure.PERSONAL);
        }
        return whole.toString();
    }
}
