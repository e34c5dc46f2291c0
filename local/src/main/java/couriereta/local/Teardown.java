package couriereta.local;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Closes parts in the reverse order of their start: when told to, when the start fails, or when the JVM ends. */
final class Teardown implements AutoCloseable {
    interface Start<T> {
        T with(Teardown teardown) throws IOException, SQLException;
    }

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final Thread hook = new Thread(this::closeParts, "local-stack-teardown");

    private Teardown() {}

    static <T> T guard(Start<T> start) {
        Teardown teardown = new Teardown();
        Runtime.getRuntime().addShutdownHook(teardown.hook);
        // A Ctrl-C during the start waits for it, or it would miss the part that is starting.
        synchronized (teardown) {
            try {
                return start.with(teardown);
            } catch (IOException | SQLException | RuntimeException e) {
                RuntimeException failure = e instanceof RuntimeException unchecked
                        ? unchecked
                        : new IllegalStateException("the local stack did not start", e);
                try {
                    teardown.close();
                } catch (IllegalStateException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                }
                throw failure;
            }
        }
    }

    synchronized <T extends AutoCloseable> T add(T part) {
        parts.push(part);
        return part;
    }

    @Override
    public void close() {
        closeParts();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook will find nothing left to do.
        }
    }

    private synchronized void closeParts() {
        // PostgreSQL is stopped by a command that an interrupted thread would not wait for.
        boolean interrupted = Thread.interrupted();
        IllegalStateException failure = new IllegalStateException("the local stack did not stop cleanly");
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                failure.addSuppressed(e);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure.getSuppressed().length > 0) {
            throw failure;
        }
    }
}
