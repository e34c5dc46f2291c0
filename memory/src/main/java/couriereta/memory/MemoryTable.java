package couriereta.memory;

import couriereta.text.Found;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
    private final List<Observer<T>> observers = new ArrayList<>();

    public void observeWith(Observer<T> observer) {
        observers.add(observer);
    }

    /** The items themselves. What is done to them here goes unobserved. */
    public Map<String, T> items() {
        return items;
    }

    Found<T> find(Set<String> keys) {
        Map<String, T> found = new HashMap<>(2 * keys.size());
        if (!keys.isEmpty()) {
            observers.forEach(Observer::onCall);
            observers.forEach(observer -> observer.onFind(keys));
            keys.forEach(key -> found.compute(key, (same, none) -> items.get(key)));
        }
        return Found.of(found);
    }

    Found<T> scan() {
        observers.forEach(Observer::onCall);
        observers.forEach(Observer::onScan);
        return Found.of(new HashMap<>(items));
    }

    void put(String key, T item) {
        putIf(key, item, stored -> true);
    }

    /** The condition is given the stored item, or null. Returns whether it held. */
    boolean putIf(String key, T item, Predicate<@Nullable T> condition) {
        observers.forEach(Observer::onCall);
        if (!condition.test(items.get(key))) {
            observers.forEach(observer -> observer.onRefusal(key, item));
            return false;
        }
        observers.forEach(observer -> observer.onPut(key, item));
        items.put(key, item);
        return true;
    }

    void delete(String key) {
        observers.forEach(Observer::onCall);
        observers.forEach(observer -> observer.onDelete(key));
        items.remove(key);
    }

    void deleteIf(String key, Predicate<T> condition) {
        observers.forEach(Observer::onCall);
        T stored = items.get(key);
        if (stored != null && condition.test(stored)) {
            observers.forEach(observer -> observer.onDelete(key));
            items.remove(key);
        }
    }

    void expire(String key) {
        observers.forEach(observer -> observer.onExpiry(key));
        items.remove(key);
    }
}
