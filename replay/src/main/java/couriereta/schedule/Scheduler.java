package couriereta.schedule;

import static couriereta.text.Timestamps.earliest;
import static couriereta.text.Timestamps.latest;

import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.recording.DeliverySchedule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Decides when each function would have run: ingest as its batch window closes, refresh and watch each minute. */
public final class Scheduler {

    /** Each is called with a time no earlier than the last. */
    public interface Functions {
        /** Between two sweeps for what TTL would delete. */
        Duration SWEEP_EVERY = Duration.ofMinutes(10);

        /** Returns whether it holds removals in doubt, and so has more to do. */
        boolean refresh(Instant now, DeliverySchedule.Changes orders);

        void watch(Instant now);

        void ingest(Instant now, List<TopicRecord> batch);
    }

    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** After this long without a record or an order, further minutes would only slide the arrivals of lost couriers. */
    private static final Duration QUIET_AFTER = Duration.ofHours(1);

    private final Iterator<TopicRecord> records;
    private final DeliverySchedule orders;
    private final Duration window;
    private final Functions functions;
    private @Nullable TopicRecord next;
    private Instant nextMinute;
    private Instant lastActivity;
    private boolean watched;

    public Scheduler(
            TopicRecord first,
            Iterator<TopicRecord> rest,
            DeliverySchedule orders,
            Duration window,
            Functions functions) {
        this.records = rest;
        this.orders = orders;
        this.window = window;
        this.functions = functions;
        next = first;
        lastActivity = first.receivedAt();
        nextMinute = lastActivity.plus(MINUTE);
    }

    /** Runs to {@code until}, or else to the last batch, and returns that time. {@code progress} gets each batch's size. */
    public Instant run(@Nullable Instant until, IntConsumer progress) {
        Instant limit = until == null ? Instant.MAX : until;
        Instant now = lastActivity;
        functions.refresh(now, orders.advanceTo(now));
        while (next != null && !next.receivedAt().isAfter(limit)) {
            List<TopicRecord> batch = new ArrayList<>();
            now = fill(batch, latest(now, next.receivedAt()), limit);
            runMinutesUpTo(now);
            functions.ingest(now, batch);
            progress.accept(batch.size());
            lastActivity = now;
        }
        Instant end = until == null ? now : until;
        runMinutesUpTo(end.minusMillis(1));
        refresh(end);
        watch(end);
        return end;
    }

    /** Returns when the batch is handed over: at the end of its window, or as soon as it is full. */
    private Instant fill(List<TopicRecord> batch, Instant opens, Instant limit) {
        Instant closes = earliest(opens.plus(window), limit);
        Instant newest = opens;
        long bytes = 0;
        while (next != null
                && (next.receivedAt().isBefore(closes) || !next.receivedAt().isAfter(opens))) {
            bytes += KafkaEvents.bytesInEvent(next);
            if (batch.size() == KafkaEvents.MAX_RECORDS || (bytes > KafkaEvents.MAX_BYTES && !batch.isEmpty())) {
                return newest;
            }
            batch.add(next);
            newest = latest(newest, next.receivedAt());
            next = records.hasNext() ? records.next() : null;
        }
        return closes;
    }

    /** Runs refresh and watch at each minute that has not had them. */
    public void runMinutesUpTo(Instant limit) {
        while (!nextMinute.isAfter(limit)) {
            Instant now = nextMinute;
            boolean inDoubt = refresh(now);
            watch(now);
            boolean quiet = !inDoubt && (!orders.hasActive() || now.isAfter(lastActivity.plus(QUIET_AFTER)));
            long minutesToSkip =
                    Duration.between(now, earliest(orders.nextChange(), limit)).toMinutes();
            nextMinute = now.plus(MINUTE.multipliedBy(quiet ? Math.max(1, minutesToSkip) : 1));
        }
    }

    /** More than once if a stop closed and was reopened since the last time, so that it sees both. */
    private boolean refresh(Instant now) {
        boolean inDoubt;
        do {
            DeliverySchedule.Changes changes = orders.advanceTo(now);
            if (changes.hasOpenRows()) {
                lastActivity = now;
            }
            // The first refresh wrote no rows, and a stop without a row would end unannounced.
            if (!watched && changes.mayEndStops()) {
                watch(now);
            }
            inDoubt = functions.refresh(now, changes);
        } while (!orders.nextChange().isAfter(now));
        return inDoubt;
    }

    private void watch(Instant now) {
        watched = true;
        functions.watch(now);
    }
}
