package couriereta.replay.accuracy;

import java.util.ArrayList;
import java.util.List;

/** Evenly spaced items of a sequence of any length, from its first. Whenever it is full, every other one goes. */
final class Thinned<T> {
    private final int most;
    private final List<T> kept = new ArrayList<>();
    private long offered;
    private long stride = 1;

    /** {@code most} is even. */
    Thinned(int most) {
        this.most = most;
    }

    void add(T item) {
        if (offered++ % stride != 0) {
            return;
        }
        kept.add(item);
        if (kept.size() > most) {
            for (int at = kept.size() - 2; at > 0; at -= 2) {
                kept.remove(at);
            }
            stride *= 2;
        }
    }

    List<T> items() {
        return List.copyOf(kept);
    }
}
