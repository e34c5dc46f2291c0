package couriereta.lambda.dynamo;

import couriereta.text.Found;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes items into a {@link Found}. One that makes no sense is noted under its key, and stops nothing. */
public final class FoundItems<T> {
    private final Map<String, T> items = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();

    public void add(String key, Supplier<T> decode) {
        try {
            items.put(key, decode.get());
        } catch (RuntimeException nonsense) {
            unreadable.add(key);
        }
    }

    /** With {@code standIn} for an item that makes no sense. */
    public void add(String key, Supplier<T> decode, T standIn) {
        add(key, decode);
        items.putIfAbsent(key, standIn);
    }

    public Found<T> toFound() {
        return new Found<>(items, unreadable);
    }

    /** Null for what makes no sense. */
    public static <T> @Nullable T orNull(Supplier<T> decode) {
        FoundItems<T> one = new FoundItems<>();
        one.add("", decode);
        return one.items.get("");
    }
}
