package couriereta.lambda.board;

import couriereta.lambda.Platform;
import couriereta.lambda.telemetry.Telemetry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The {@link SharedReading} for each request: one for all while the fleet is read whole, and past that size one for each {@link Focus}. */
final class Readings {
    private static final int MOST_KEPT = 32;

    private final Platform platform;
    private final SharedReading all;
    private final Map<Focus, SharedReading> focused = new LinkedHashMap<>(MOST_KEPT, 1, /* accessOrder= */ true);

    private volatile boolean large;

    Readings(Platform platform) {
        this.platform = platform;
        all = start(Focus.ALL);
    }

    /** {@code read} is how the request waits for a reading. */
    Read of(Supplier<Focus> focus, Function<SharedReading, SharedReading.State> read) {
        if (!large) {
            Read answer = new Read(read.apply(all), all);
            if (!large) {
                return answer;
            }
        }
        SharedReading own = focusedOn(focus.get());
        // A first reading has nothing older to answer with.
        return new Read(own.hasRead() ? read.apply(own) : own.get(BoardApi.PATIENCE), own);
    }

    record Read(SharedReading.State state, SharedReading from) {}

    private synchronized SharedReading focusedOn(Focus focus) {
        SharedReading reading = focus.equals(Focus.ALL) ? all : focused.computeIfAbsent(focus, this::start);
        if (focused.size() > MOST_KEPT) {
            focused.remove(focused.keySet().iterator().next());
        }
        return reading;
    }

    private SharedReading start(Focus focus) {
        TableReader tables = new TableReader(platform, focus);
        return new SharedReading(
                () -> {
                    try {
                        Snapshot snapshot = tables.read();
                        large = snapshot.partOf() != null;
                        return snapshot;
                    } catch (RuntimeException failure) {
                        new Telemetry(
                                        "board",
                                        platform.settings().resources().stage(),
                                        "read",
                                        platform.clock(),
                                        platform.log())
                                .warn("cannot read the tables", Map.of("error", failure.toString()));
                        throw failure;
                    }
                },
                platform.clock());
    }
}
