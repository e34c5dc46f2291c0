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
 * A value in the destinations table that may be larger than an item. One writer replaces it whole: it writes the other parts under
 * new keys, then the first part, which names them, and then deletes the old ones.
 */
record LargeValue(TableCalls table, String name) {
    private static final String BYTES = "bytes";
    private static final String PARTS = "parts";
    private static final String TURN = "turn";
    private static final int PART_BYTES = 350_000;
    private static final int TURNS = 2;

    /** Null if it is absent, or cannot be read. The checksum of gzip tells parts that do not belong together. */
    <T> @Nullable T read(Function<Cbor.Reader, T> decode) {
        List<Item> head = table.get(List.of(key(name)));
        T value = read(head, decode);
        // It may have been replaced between the reads of its parts.
        return value == null && !head.isEmpty() ? read(table.get(List.of(key(name))), decode) : value;
    }

    private <T> @Nullable T read(List<Item> head, Function<Cbor.Reader, T> decode) {
        List<Item> others = table.get(partsNamedBy(head));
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
        List<Item> old = table.get(List.of(key(name)));
        long turn = requireNonNullElse(FoundItems.orNull(() -> old.get(0).whole(TURN)), 0L);
        Item head = key(name).with(PARTS, (bytes.length - 1) / PART_BYTES + 1L).with(TURN, (turn + 1) % TURNS);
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
        table.deleteAll(partsNamedBy(old));
    }

    /** None if there is no head that makes sense. */
    private List<Item> partsNamedBy(List<Item> head) {
        return requireNonNullElse(FoundItems.orNull(() -> keysAfter(head.get(0))), List.of());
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
