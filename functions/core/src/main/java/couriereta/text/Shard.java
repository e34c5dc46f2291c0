package couriereta.text;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One of some equal parts of a store. Every key is in exactly one, but which is the store's own choice: the same key may be in
 * different shards of two stores.
 */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    public Shard {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException("there is no shard " + index + " of " + count);
        }
    }

    /** As few as leave at most {@code size} items in each, on average. */
    public static List<Shard> allFor(int items, int size) {
        int count = Math.max(1, (items + size - 1) / size);
        return IntStream.range(0, count)
                .mapToObj(index -> new Shard(index, count))
                .toList();
    }

    /** For whoever has no way of their own to share keys out. */
    public boolean holds(String key) {
        return count == 1 || Math.floorMod(Long.hashCode(Ids.key(key)), count) == index;
    }
}
