package couriereta.pipeline;

import couriereta.fix.Reading;
import couriereta.testing.Pipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Delivers records as Lambda does at its worst: partitions side by side, batches of any size, a failed batch again
 * (not always with the same end), and now and then one whose commit was lost. Any step of an invocation may be where
 * it dies, or where another partition's invocation or a watch run gets in.
 */
final class Schedule {
    private static final class Crash extends RuntimeException {
        Crash() {
            super(null, null, false, false);
        }
    }

    private static final class Partition {
        final List<Reading> records = new ArrayList<>();
        Ingest instance;
        int committed;
        boolean busy;
    }

    /** Of each invocation that succeeded, with the size of its batch. */
    record Success(int fixes, IngestReport report) {}

    final List<Success> successes = new ArrayList<>();

    private final Pipeline pipeline;
    private final Random random;
    private final Map<Integer, Partition> partitions = new TreeMap<>();
    private int failuresLeft;
    private boolean watching;

    Schedule(Pipeline pipeline, List<? extends Reading> records, int mostFailures, long seed) {
        this.pipeline = pipeline;
        random = new Random(seed);
        failuresLeft = mostFailures;
        records.forEach(record -> partitions
                .computeIfAbsent(record.receipt().source().partition(), id -> new Partition())
                .records
                .add(record));
        partitions.values().forEach(partition -> partition.instance = pipeline.newInstance());
    }

    void runToTheEnd() {
        pipeline.memory.beforeStep = this::interfere;
        while (!ready().isEmpty()) {
            invokeOne();
        }
        pipeline.memory.beforeStep = () -> {};
    }

    private void interfere() {
        int dice = random.nextInt(40);
        if (dice < 2 && fails()) {
            throw new Crash();
        }
        if (dice >= 32 && !ready().isEmpty()) {
            invokeOne();
        } else if (dice == 31 && !watching) {
            watching = true;
            survives(pipeline::watch);
            watching = false;
        }
    }

    private void invokeOne() {
        List<Partition> ready = ready();
        Partition partition = ready.get(random.nextInt(ready.size()));
        int end = Math.min(partition.records.size(), partition.committed + 1 + random.nextInt(12));
        List<Reading> batch = partition.records.subList(partition.committed, end);
        Instant receipt = batch.get(batch.size() - 1).receipt().receivedAt();
        if (receipt.isAfter(pipeline.clock.instant())) {
            pipeline.clock.set(receipt);
        }

        partition.busy = true;
        boolean succeeded = survives(() -> successes.add(new Success(batch.size(), partition.instance.run(batch))));
        partition.busy = false;
        if (!succeeded) {
            partition.instance = pipeline.newInstance();
        } else if (random.nextInt(10) > 0 || !fails()) {
            partition.committed = end;
        }
    }

    private boolean fails() {
        return failuresLeft-- > 0;
    }

    private List<Partition> ready() {
        return partitions.values().stream()
                .filter(partition -> !partition.busy && partition.committed < partition.records.size())
                .toList();
    }

    private static boolean survives(Runnable invocation) {
        try {
            invocation.run();
            return true;
        } catch (Crash crash) {
            return false;
        }
    }
}
