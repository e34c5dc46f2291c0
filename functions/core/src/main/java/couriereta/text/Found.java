package couriereta.text;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a read of a store gave, by key. An item that cannot be decoded is bad data like any other, so it is a value too.
 *
 * @param unreadable the keys of items that are there, but make no sense
 */
public record Found<T>(Map<String, T> items, Set<String> unreadable) {

    public static <T> Found<T> of(Map<String, T> items) {
        return new Found<>(items, Set.of());
    }

    public @Nullable T get(String key) {
        return items.get(key);
    }

    /** Readable or not. */
    public Set<String> keys() {
        Set<String> keys = new HashSet<>(items.keySet());
        keys.addAll(unreadable);
        return keys;
    }
}
