package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in the destinations table that may be larger than an item. One writer replaces it whole, by writing its first part last.
 * Other parts go to one of a few sets of items by turns, so a reader of the value before still finds its own.
 */
record LargeValue(TableCalls table, String name) {
    private static final String BYTES = "bytes";
    private static final String PARTS = "parts";
    private static final String TURN = "turn";
    private static final int PART_BYTES = 350_000;
    private static final int TURNS = 4;

    /** Null if it is absent, or cannot be read. The checksum of gzip tells parts that do not belong together. */
    <T> @Nullable T read(Function<Cbor.Reader, T> decode) {
        List<Item> head = table.get(List.of(key(name)));
        List<Item> others = table.get(requireNonNullElse(FoundItems.orNull(() -> keysAfter(head.get(0))), List.of()));
        return FoundItems.orNull(() -> {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            Stream.concat(
                            head.stream(),
                            others.stream()
                                    .sorted(Comparator.comparing(part -> part.text(Table.DESTINATIONS.partitionKey()))))
                    .forEach(part -> whole.writeBytes(part.bytes(BYTES)));
            return decode.apply(Cbor.Reader.ofGzip(whole.toByteArray()));
        });
    }

    void write(Cbor.Writer value) {
        byte[] bytes = value.toGzip();
        Item head = key(name).with(PARTS, (bytes.length - 1) / PART_BYTES + 1L).with(TURN, 0L);
        if (bytes.length > PART_BYTES) {
            List<Item> old = table.get(List.of(key(name)));
            head.with(
                    TURN, (requireNonNullElse(FoundItems.orNull(() -> old.get(0).whole(TURN)), 0L) + 1) % TURNS);
        }
        List<Item> parts =
                Stream.concat(Stream.of(head), keysAfter(head).stream()).toList();
        for (int at = 0; at < parts.size(); at++) {
            parts.get(at)
                    .with(
                            BYTES,
                            Arrays.copyOfRange(bytes, at * PART_BYTES, Math.min(bytes.length, (at + 1) * PART_BYTES)));
        }
        table.putAll(parts.subList(1, parts.size()));
        table.putAll(List.of(head));
    }

    /** For a value of which nothing may stay behind. A reader of the one before may then find none. */
    void writeAndDeleteOldParts(Cbor.Writer value) {
        List<Item> old = table.get(List.of(key(name)));
        write(value);
        table.deleteAll(requireNonNullElse(FoundItems.orNull(() -> keysAfter(old.get(0))), List.of()));
    }

    private List<Item> keysAfter(Item head) {
        return IntStream.range(1, (int) Math.min(1000, head.whole(PARTS)))
                .mapToObj(part -> key(name + "#" + head.whole(TURN) + "#" + (1000 + part)))
                .toList();
    }

    private static Item key(String id) {
        return Item.empty().with(Table.DESTINATIONS.partitionKey(), id);
    }
}
