package couriereta.advance;

import couriereta.text.Found;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects an invocation's {@link Faults}, each once however often it is met. */
public final class FaultLog {
    private static final int FRAMES_KEPT = 8;

    private final Set<List<String>> unreadable = new HashSet<>();
    private final Map<String, String> bugs = new TreeMap<>();

    /** Notes the items of this kind that could not be read. */
    public <T> Found<T> count(String kind, Found<T> found) {
        found.unreadable().forEach(key -> unreadable.add(List.of(kind, key)));
        return found;
    }

    /** Leaves out the exception's message, which may quote an id or a position. */
    synchronized void failed(String courierId, RuntimeException bug) {
        bugs.put(
                courierId,
                Stream.of(bug.getStackTrace())
                        .limit(FRAMES_KEPT)
                        .map(frame -> " at " + frame)
                        .collect(Collectors.joining("", bug.getClass().getName(), "")));
    }

    public Faults faults() {
        return new Faults(unreadable.size(), List.copyOf(bugs.values()));
    }

    boolean isUnreadable(String kind, String key) {
        return unreadable.contains(List.of(kind, key));
    }
}
