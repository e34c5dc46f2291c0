package couriereta.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.TreeMap;
import java.util.UUID;

/** Values for at most so many deliveries, chosen by a hash of their ids: the same ones, in whatever order they come. */
final class DeliverySample<T> {
    private final int most;
    private final TreeMap<UUID, T> byHash = new TreeMap<>();

    DeliverySample(int most) {
        this.most = most;
    }

    void offer(Completed completed, T value) {
        String name = completed.delivery().id() + " " + completed.deliveredAt();
        byHash.put(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), value);
        if (byHash.size() > most) {
            byHash.pollLastEntry();
        }
    }

    List<T> values() {
        return List.copyOf(byHash.values());
    }
}
