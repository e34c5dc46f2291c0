package couriereta.lambda.dynamo;

import couriereta.text.Found;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Decodes items into a {@link Found}. One that makes no sense is noted under its key, and stops nothing. */
final class FoundItems<T> {
    private final Map<String, T> items = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();

    void add(String key, Supplier<T> decode) {
        try {
            items.put(key, decode.get());
        } catch (RuntimeException nonsense) {
            unreadable.add(key);
        }
    }

    /** With {@code standIn} for an item that makes no sense. */
    void add(String key, Supplier<T> decode, T standIn) {
        add(key, decode);
        items.putIfAbsent(key, standIn);
    }

    Found<T> toFound() {
        return new Found<>(items, unreadable);
    }
}
