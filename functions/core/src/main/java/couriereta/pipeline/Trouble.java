package couriereta.pipeline;

import couriereta.text.Found;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What went wrong in one invocation without stopping it. */
final class Trouble {
    private final Set<List<String>> unreadable = new HashSet<>();
    private final Set<String> failedCouriers = new HashSet<>();

    /** Notes the items of this kind that could not be read, each once however often it is met. */
    <T> Found<T> count(String kind, Found<T> found) {
        found.unreadable().forEach(key -> unreadable(kind, key));
        return found;
    }

    void unreadable(String kind, String key) {
        unreadable.add(List.of(kind, key));
    }

    void failed(String courierId) {
        failedCouriers.add(courierId);
    }

    int unreadableItems() {
        return unreadable.size();
    }

    int failedCouriers() {
        return failedCouriers.size();
    }
}
