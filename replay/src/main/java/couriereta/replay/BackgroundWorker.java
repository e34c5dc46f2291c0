package couriereta.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A second thread for all that nothing later depends on: coding, counting and writing. It keeps the order of its tasks. */
final class BackgroundWorker implements AutoCloseable {
    /** Bounds the heap: each invocation's tasks hold its fixes and rows. */
    private static final int MOST_INVOCATIONS_BEHIND = 2;

    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Queue<CompletableFuture<Void>> underWay = new ArrayDeque<>();
    private List<Runnable> tasks = new ArrayList<>();

    /** The task must use nothing that changes afterwards. */
    void add(Runnable task) {
        tasks.add(task);
    }

    /** Starts on the tasks added so far. A failure of earlier ones comes out here. */
    void handOver() {
        List<Runnable> handed = tasks;
        tasks = new ArrayList<>();
        underWay.add(CompletableFuture.runAsync(() -> handed.forEach(Runnable::run), thread));
        awaitAllBut(MOST_INVOCATIONS_BEHIND);
    }

    void finish() {
        handOver();
        awaitAllBut(0);
    }

    private void awaitAllBut(int left) {
        try {
            while (underWay.size() > left) {
                underWay.remove().join();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits for what is under way, so that its files can be removed. */
    @Override
    public void close() {
        underWay.forEach(
                task -> task.exceptionally(afterAnEarlierFailure -> null).join());
        thread.shutdown();
    }
}
