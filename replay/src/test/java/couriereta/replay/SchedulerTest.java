package couriereta.replay;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.geo.Position;
import couriereta.local.TopicRecord;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SchedulerTest implements Scheduler.Functions {
    private static final long YEAR = 365 * 86_400;
    private static final Delivery DELIVERY = new Delivery("d", new Position(40, -3), at(0), "z", "c", null, null);
    private static final DeliverySpan ALWAYS = new DeliverySpan(DELIVERY, null, null);

    private final List<String> calls = new ArrayList<>();
    private Instant inDoubtUntil = Instant.MIN;
    private Duration window = Duration.ofSeconds(15);

    @Test
    void batchesCloseWithTheirWindowAndTheMinutesRunBetweenThem() {
        run(records(0, 14, 15, 50), ALWAYS, null);

        assertThat(String.join(", ", calls))
                .isEqualTo("refresh 0 +1, ingest 15 x2, ingest 30 x1, refresh 60, watch 60, ingest 65 x1, refresh 65,"
                        + " watch 65");
    }

    @Test
    void untilCutsTheWindowShortAndLeavesOutLaterRecords() {
        run(records(0, 10, 11), ALWAYS, at(10));

        assertThat(calls).containsExactly("refresh 0 +1", "ingest 10 x1", "ingest 10 x1", "refresh 10", "watch 10");
    }

    @Test
    void untilRunsTheMinutesAfterTheLastRecordOnceEach() {
        run(records(0), ALWAYS, at(120));

        assertThat(calls).filteredOn(call -> call.startsWith("watch")).containsExactly("watch 60", "watch 120");
    }

    @Test
    void withoutAWindowEachInstantIsABatch() {
        window = Duration.ZERO;
        run(records(0, 0, 1), ALWAYS, null);

        assertThat(calls).contains("ingest 0 x2", "ingest 1 x1");
    }

    @Test
    void aFullBatchDoesNotWaitForItsWindow() {
        List<TopicRecord> records =
                new ArrayList<>(Collections.nCopies(10_001, records(0).get(0)));
        records.addAll(Collections.nCopies(2, new TopicRecord(0, 0, at(20), new byte[7 << 20])));

        run(records, ALWAYS, null);

        assertThat(calls).containsSequence("ingest 0 x10000", "ingest 15 x1", "ingest 20 x1", "ingest 35 x1");
    }

    @Test
    void aYearWithNothingActiveIsSkippedButNoMinuteOfADelivery() {
        run(records(0, YEAR), new DeliverySpan(DELIVERY, at(600_030), at(600_150)), null);

        assertThat(calls)
                .hasSizeLessThan(25)
                .contains("refresh 600060 +1", "watch 600120", "refresh 600180 -1", "watch 600180");
    }

    @Test
    void noMinuteIsSkippedWhileRemovalsAreInDoubt() {
        inDoubtUntil = at(4000);

        run(records(0, YEAR), ALWAYS, null);

        assertThat(calls).contains("watch 3960", "watch 4020").doesNotContain("watch 4080");
    }

    @Test
    void aDeliveryThatNeverEndsIsWatchedForAnHourOfSilence() {
        run(records(0, YEAR), ALWAYS, null);

        assertThat(calls).contains("watch 3600", "watch " + YEAR).doesNotContain("watch 3720");
    }

    @Test
    void aClosedRowKeepsNoMinuteFromBeingSkipped() {
        run(records(0, YEAR), closing(100, Closing.Kind.DELIVERED), null);

        assertThat(calls).hasSizeLessThan(15).contains("refresh 120 +1").doesNotContain("watch 180");
    }

    @Test
    void refreshRunsTwiceToSeeAFailureAndItsReopening() {
        run(records(0), List.of(closing(100, Closing.Kind.FAILED), new DeliverySpan(DELIVERY, at(100), null)), at(180));

        assertThat(calls).containsSequence("watch 60", "refresh 120 +1", "refresh 120 +1", "watch 120");
    }

    @Test
    void watchWritesTheRowsBeforeAStopEndsInTheFirstMinute() {
        run(records(0), closing(60, Closing.Kind.DELIVERED), at(120));
        assertThat(calls).containsSequence("ingest 15 x1", "watch 60", "refresh 60 +1", "watch 60");

        calls.clear();
        run(records(0), new DeliverySpan(DELIVERY, null, at(20)), at(30));
        assertThat(calls).endsWith("watch 30", "refresh 30 -1", "watch 30");

        calls.clear();
        run(records(0), closing(61, Closing.Kind.DELIVERED), at(120));
        assertThat(calls).endsWith("ingest 15 x1", "refresh 60", "watch 60", "refresh 120 +1", "watch 120");
    }

    private static DeliverySpan closing(long second, Closing.Kind status) {
        return new DeliverySpan(DELIVERY, null, at(second), Closing.stated(status, at(second)));
    }

    private void run(List<TopicRecord> records, DeliverySpan span, Instant until) {
        run(records, List.of(span), until);
    }

    private void run(List<TopicRecord> records, List<DeliverySpan> spans, Instant until) {
        Iterator<TopicRecord> rest = records.iterator();
        new Scheduler(rest.next(), rest, new DeliverySchedule(spans), window, this).run(until, size -> {});
    }

    private static List<TopicRecord> records(long... seconds) {
        return LongStream.of(seconds)
                .mapToObj(second -> new TopicRecord(0, 0, at(second), null))
                .toList();
    }

    private static Instant at(long second) {
        return Instant.ofEpochSecond(second);
    }

    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        calls.add("refresh " + now.getEpochSecond()
                + (orders.put().isEmpty() ? "" : " +" + orders.put().size())
                + (orders.removed().isEmpty() ? "" : " -" + orders.removed().size()));
        return now.isBefore(inDoubtUntil);
    }

    @Override
    public void watch(Instant now) {
        calls.add("watch " + now.getEpochSecond());
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        calls.add("ingest " + now.getEpochSecond() + " x" + batch.size());
    }
}
