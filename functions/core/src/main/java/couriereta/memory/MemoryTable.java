package couriereta.memory;

import couriereta.text.Found;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One kind of item, by key, for one thread. */
public final class MemoryTable<T> {

    /** Told of each call just before it takes effect. */
    public interface Observer<T> {
        /** Before every read, and before each single write has its condition checked. */
        default void onCall() {}

        default void onFind(Set<String> keys) {}

        default void onScan() {}

        default void onPut(String key, T item) {}

        default void onRefusal(String key, T item) {}

        default void onDelete(String key) {}

        /** TTL deletes for free. */
        default void onExpiry(String key) {}
    }

    private final Map<String, T> items = new HashMap<>();
    private Observer<T> observer = new Observer<>() {};

    public void observeWith(Observer<T> newObserver) {
        observer = newObserver;
    }

    /** The items themselves. What is done to them here goes unobserved. */
    public Map<String, T> items() {
        return items;
    }

    Found<T> find(Set<String> keys) {
        Map<String, T> found = new HashMap<>();
        if (!keys.isEmpty()) {
            observer.onCall();
            observer.onFind(keys);
            keys.forEach(key -> found.compute(key, (same, none) -> items.get(key)));
        }
        return Found.of(found);
    }

    Found<T> scan() {
        observer.onCall();
        observer.onScan();
        return Found.of(new HashMap<>(items));
    }

    void put(String key, T item) {
        putIf(key, item, stored -> true);
    }

    /** The condition is given the stored item, or null. Returns whether it held. */
    boolean putIf(String key, T item, Predicate<@Nullable T> condition) {
        observer.onCall();
        if (!condition.test(items.get(key))) {
            observer.onRefusal(key, item);
            return false;
        }
        observer.onPut(key, item);
        items.put(key, item);
        return true;
    }

    void delete(String key) {
        observer.onCall();
        observer.onDelete(key);
        items.remove(key);
    }

    void expire(String key) {
        observer.onExpiry(key);
        items.remove(key);
    }
}
