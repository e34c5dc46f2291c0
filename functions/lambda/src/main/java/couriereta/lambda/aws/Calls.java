package couriereta.lambda.aws;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.retries.api.BackoffStrategy;

/** One invocation's calls to AWS: a bounded number at once, and none past the function's deadline. */
public final class Calls {
    /** Left for failing in good order. A function that Lambda has to kill logs no cause, and restarts cold. */
    private static final Duration MARGIN = Duration.ofSeconds(1);

    private static final BackoffStrategy BACKOFF =
            BackoffStrategy.exponentialDelay(Duration.ofMillis(25), Duration.ofSeconds(1));
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "aws-call");
        thread.setDaemon(true);
        return thread;
    });

    private final int parallelism;
    private final long deadlineNanos;

    public Calls(int parallelism, Duration timeLeft) {
        this.parallelism = parallelism;
        deadlineNanos = System.nanoTime() + timeLeft.minus(MARGIN).toNanos();
    }

    /** The same, but given up after this long at the latest. */
    public Calls within(Duration limit) {
        return new Calls(
                parallelism,
                Duration.ofNanos(Math.min(limit.toNanos(), nanosLeft())).plus(MARGIN));
    }

    /** The same, but no more than so many at once. */
    public Calls atMost(int calls) {
        return new Calls(
                Math.min(calls, parallelism), Duration.ofNanos(nanosLeft()).plus(MARGIN));
    }

    /** Whether this much time is left for them. */
    public boolean have(Duration time) {
        return nanosLeft() >= time.toNanos();
    }

    private long nanosLeft() {
        return deadlineNanos - System.nanoTime();
    }

    /** Goes on every request: it ends the call, retries included, before the deadline. */
    public AwsRequestOverrideConfiguration deadline() {
        Duration left = Duration.ofNanos(nanosLeft());
        if (left.toMillis() <= 0) {
            throw ApiCallTimeoutException.create("The function's deadline is too near for another call", null);
        }
        return AwsRequestOverrideConfiguration.builder().apiCallTimeout(left).build();
    }

    /** Makes a call for each item. After a failure it starts no more, waits for those under way, and throws it. */
    public <T> void forEach(List<T> items, Consumer<T> call) {
        if (items.size() <= 1) {
            items.forEach(call);
            return;
        }
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            try {
                for (int at = next.getAndIncrement(); at < items.size(); at = next.getAndIncrement()) {
                    call.accept(items.get(at));
                }
            } finally {
                next.set(items.size());
            }
        };
        try {
            CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(worker, THREADS))
                            .limit(Math.min(parallelism, items.size()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }

    /**
     * Sends each batch until nothing of it is left, or the deadline. Batch APIs answer 200 even when they did only part of the work.
     *
     * @param send returns the items that it must be given again
     */
    public <T> void drain(List<List<T>> batches, UnaryOperator<List<T>> send) {
        forEach(batches, batch -> {
            List<T> left = send.apply(batch);
            for (int fruitless = 1; !left.isEmpty(); ) {
                if (nanosLeft() <= 0) {
                    throw SdkClientException.create(left.size() + " items were still unprocessed at the deadline");
                }
                LockSupport.parkNanos(
                        Math.min(BACKOFF.computeDelay(fruitless + 1).toNanos(), nanosLeft()));
                List<T> again = send.apply(left);
                fruitless = again.size() < left.size() ? 1 : fruitless + 1;
                left = again;
            }
        });
    }

    /** The items, in order, in lists of at most this size. */
    public static <T> List<List<T>> batches(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
                .toList();
    }
}
