package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import couriereta.lambda.aws.Calls;
import couriereta.settings.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The table of published models: their files in parts, which never change, and the {@link ModelHistory} that names them. The history
 * is kept twice, so that an instance which starts after the loss of one item still finds its model.
 */
public record ModelTable(TableCalls table) {
    static final String KEY = "entry";

    private static final String HISTORY = "history";
    private static final String COPY = "history-copy";
    private static final String VERSION = "version";
    private static final String BYTES = "bytes";
    private static final int PART_BYTES = 350_000;
    private static final int MOST_PARTS = 100;
    private static final int MOST_FILE_BYTES = 64 << 20;

    /**
     * The history, as well as it could be read.
     *
     * @param damage null if there is none
     */
    public record Stored(ModelHistory history, @Nullable String damage) {}

    public static ModelTable of(DynamoDbClient client, Resources resources, Calls calls) {
        return new ModelTable(new TableCalls(client, resources.modelsTable(), calls));
    }

    public Stored read() {
        List<Item> items = table.get(List.of(key(HISTORY), key(COPY)));
        FoundItems<ModelHistory> decoded = new FoundItems<>();
        items.forEach(item -> decoded.add(item.text(KEY), () -> historyIn(item)));
        ModelHistory own = decoded.toFound().get(HISTORY);
        if (own != null || items.isEmpty()) {
            return new Stored(requireNonNullElse(own, ModelHistory.NONE), null);
        }
        return new Stored(
                requireNonNullElse(decoded.toFound().get(COPY), ModelHistory.NONE),
                "the history of published models is missing or cannot be read");
    }

    /** Stores it unless another has changed the history since {@code before} was read, and then drops the files that it no longer needs. */
    public boolean replace(Stored before, ModelHistory next) {
        if (before.damage() != null) {
            mend(before.history());
        }
        boolean won = putIfAt(before.history().version(), next);
        if (won) {
            putCopy(next);
            Stream.concat(before.history().models().stream(), before.history().earlier().stream())
                    .filter(entry -> !next.needs(entry))
                    .distinct()
                    .forEach(this::deleteFile);
        }
        return won;
    }

    /** The SDK sends a write again if its answer was lost. The condition therefore also holds over the very same change. */
    private boolean putIfAt(long version, ModelHistory next) {
        Item item = item(HISTORY, next);
        return table.putEach(
                        List.of(item),
                        same -> new TableCalls.Conditional(
                                item,
                                "attribute_not_exists(version) OR version = :read OR change_id = :own",
                                Item.empty().with(":read", version).with(":own", item.text("change_id"))))
                .isEmpty();
    }

    /** A damaged item's version cannot be trusted. It is left alone if another has mended it meanwhile. */
    private void mend(ModelHistory known) {
        if (read().damage() != null) {
            table.putAll(List.of(item(HISTORY, known), item(COPY, known)));
        }
    }

    private void putCopy(ModelHistory next) {
        table.putEach(
                List.of(item(COPY, next)),
                item -> new TableCalls.Conditional(
                        item,
                        "attribute_not_exists(version) OR version < :own",
                        Item.empty().with(":own", next.version())));
    }

    /** Nothing uses the file until a history names the entry. */
    public ModelHistory.Entry putFile(String id, byte[] file, Instant now) {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(file);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        byte[] bytes = zipped.toByteArray();
        ModelHistory.Entry entry = new ModelHistory.Entry(
                id,
                UUID.randomUUID().toString(),
                (bytes.length - 1) / PART_BYTES + 1,
                now.truncatedTo(ChronoUnit.MILLIS));
        List<Item> parts = keysOf(entry);
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at)
                    .with(
                            BYTES,
                            Arrays.copyOfRange(bytes, at * PART_BYTES, Math.min(bytes.length, (at + 1) * PART_BYTES)));
        }
        table.putAll(parts);
        return entry;
    }

    /** A file that is missing or damaged is an {@link IllegalArgumentException}. */
    public byte[] file(ModelHistory.Entry entry) {
        List<Item> parts = table.get(keysOf(entry));
        if (parts.size() < entry.parts()) {
            throw new IllegalArgumentException("its file is missing");
        }
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        parts.stream()
                .sorted(Comparator.comparing(part -> part.text(KEY)))
                .forEach(part -> zipped.writeBytes(part.bytes(BYTES)));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(zipped.toByteArray()))) {
            return in.readNBytes(MOST_FILE_BYTES);
        } catch (IOException damaged) {
            throw new IllegalArgumentException("its file is damaged", damaged);
        }
    }

    public void deleteFile(ModelHistory.Entry entry) {
        table.deleteAll(keysOf(entry));
    }

    private static List<Item> keysOf(ModelHistory.Entry entry) {
        return IntStream.range(0, entry.parts())
                .mapToObj(part -> key("file#" + entry.key() + "#" + (MOST_PARTS + part)))
                .toList();
    }

    private static Item item(String key, ModelHistory history) {
        return key(key).with(VERSION, history.version())
                .with("change_id", UUID.randomUUID().toString())
                .with("models", listOf(history.models()))
                .with("effective_at", history.from().toEpochMilli())
                .with("earlier", listOf(history.earlier()));
    }

    private static ModelHistory historyIn(Item item) {
        return new ModelHistory(
                item.whole(VERSION),
                entriesIn(item, "models"),
                item.epochMillis("effective_at"),
                entriesIn(item, "earlier"));
    }

    private static AttributeValue listOf(List<ModelHistory.Entry> entries) {
        return AttributeValue.fromL(entries.stream()
                .map(entry -> AttributeValue.fromS(entry.id() + "," + entry.key() + "," + entry.parts() + ","
                        + entry.publishedAt().toEpochMilli()))
                .toList());
    }

    private static List<ModelHistory.Entry> entriesIn(Item item, String name) {
        return item.texts(name).stream()
                .map(text -> text.split(",", -1))
                .map(fields -> new ModelHistory.Entry(
                        fields[0],
                        fields[1],
                        Objects.checkIndex(Integer.parseInt(fields[2]), MOST_PARTS),
                        RangeCheck.time(Long.parseLong(fields[3]))))
                .toList();
    }

    private static Item key(String entry) {
        return Item.empty().with(KEY, entry);
    }
}
