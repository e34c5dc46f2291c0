package couriereta.recording;

import couriereta.recording.ValueSplitter.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A splitter's values, which another thread parses while those before them are stored. A fault comes out in its place among them. */
final class ValuesAhead {
    private static final int BYTES_AT_ONCE = 1 << 18;

    private record Part(
            Queue<Value> values, boolean isLast, @Nullable RuntimeException fault) {}

    private final ValueSplitter splitter;
    private Part current = new Part(new ArrayDeque<>(), false, null);
    private CompletableFuture<Part> coming;

    ValuesAhead(ValueSplitter splitter) {
        this.splitter = splitter;
        coming = CompletableFuture.supplyAsync(() -> read(splitter));
    }

    /** Null at the end of the file. */
    @Nullable
    Value next() throws IOException {
        if (current.values().isEmpty() && !current.isLast()) {
            current = coming.join();
            if (!current.isLast()) {
                coming = CompletableFuture.supplyAsync(() -> read(splitter));
            }
        }
        RuntimeException fault = current.values().isEmpty() ? current.fault() : null;
        if (fault instanceof UncheckedIOException unreadable) {
            throw unreadable.getCause();
        }
        if (fault != null) {
            throw fault;
        }
        return current.values().poll();
    }

    private static Part read(ValueSplitter splitter) {
        Queue<Value> values = new ArrayDeque<>();
        try {
            for (int bytes = 0; bytes < BYTES_AT_ONCE; ) {
                Value value = splitter.next();
                if (value == null) {
                    return new Part(values, true, null);
                }
                values.add(value);
                bytes += value.bytes().length;
            }
            return new Part(values, false, null);
        } catch (IOException e) {
            return new Part(values, true, new UncheckedIOException(e));
        } catch (RuntimeException e) {
            return new Part(values, true, e);
        }
    }
}
