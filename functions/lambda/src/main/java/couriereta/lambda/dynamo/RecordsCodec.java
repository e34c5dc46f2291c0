package couriereta.lambda.dynamo;

import couriereta.courier.RecentFixes;
import couriereta.courier.RecentFixes.Field;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.RememberedFix;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.lambda.dynamo.proto.StoredFixes;
import couriereta.lambda.dynamo.proto.StoredRecord;
import couriereta.lambda.dynamo.proto.StoredState;
import java.util.Objects;

/** The part of a stored state that tells resends and redeliveries. */
record RecordsCodec(StateClock clock) {
    /** Far more than a state remembers. */
    private static final int MOST_FIXES = 100_000;

    void write(RecentFixes recent, RedeliveryLog log, StoredState.Builder out) {
        RecentFixes.Builder duplicates =
                new RecentFixes.Builder(log.duplicates().size());
        log.duplicates().forEach(record -> duplicates.add(0, 0, record.partition(), record.offset(), record.index()));
        out.setRecentFixes(columns(recent)).setDuplicates(columns(duplicates.build()));
        log.cursors()
                .forEach(cursor ->
                        out.addCursors(stored(cursor.last()).setTime(clock.millis(cursor.latestRecordTime()))));
        log.refusals()
                .forEach(refusal -> out.addRefusals(stored(refusal.position())
                        .setFaultyDevice(refusal.reason() == Reason.FAULTY_DEVICE)
                        .setImpossibleSpeed(refusal.reason() == Reason.IMPOSSIBLE_SPEED)));
        for (RedeliveryLog.Mark mark : log.marks()) {
            StoredRecord.Builder record = stored(mark.from());
            if (mark.stopId() != null) {
                record.setStopId(mark.stopId());
            }
            clock.set(mark.clock(), record::setTime);
            out.addMarks(record);
        }
    }

    RedeliveryLog log(StoredState in) {
        return new RedeliveryLog(
                Lists.map(
                        in.getCursorsList(),
                        record -> new RedeliveryLog.Cursor(position(record), clock.time(record.getTime()))),
                Lists.map(
                        in.getRefusalsList(), record -> new RedeliveryLog.Refusal(position(record), reasonOf(record))),
                Lists.map(fixes(in.getDuplicates()), RememberedFix::position),
                Lists.map(
                        in.getMarksList(),
                        record -> new RedeliveryLog.Mark(
                                position(record),
                                record.hasStopId() ? record.getStopId() : null,
                                clock.timeIf(record.hasTime(), record.getTime()))));
    }

    RecentFixes fixes(StoredFixes in) {
        int count = Objects.checkIndex(in.getCount(), MOST_FIXES);
        RecentFixes.Builder fixes = new RecentFixes.Builder(count);
        long key = 0;
        long millis = 0;
        long partition = 0;
        long offset = 0;
        long index = 0;
        for (int at = 0; at < count; at++) {
            key += at < in.getDeliveryKeysCount() ? in.getDeliveryKeys(at) : 0;
            millis += at < in.getEventMillisCount() ? in.getEventMillis(at) : 0;
            partition += at < in.getPartitionsCount() ? in.getPartitions(at) : 0;
            offset += at < in.getOffsetsCount() ? in.getOffsets(at) : 0;
            index += at < in.getIndexesCount() ? in.getIndexes(at) : 0;
            fixes.add(key, millis, (int) partition, offset, (int) index);
        }
        return fixes.build();
    }

    private static StoredFixes.Builder columns(RecentFixes fixes) {
        StoredFixes.Builder out = StoredFixes.newBuilder().setCount(fixes.size());
        for (long step : fixes.differences(Field.DELIVERY_KEY)) {
            out.addDeliveryKeys(step);
        }
        for (long step : fixes.differences(Field.EVENT_MILLIS)) {
            out.addEventMillis(step);
        }
        for (long step : fixes.differences(Field.PARTITION)) {
            out.addPartitions(step);
        }
        for (long step : fixes.differences(Field.OFFSET)) {
            out.addOffsets(step);
        }
        for (long step : fixes.differences(Field.INDEX)) {
            out.addIndexes(step);
        }
        return out;
    }

    private static Reason reasonOf(StoredRecord refusal) {
        if (refusal.getImpossibleSpeed()) {
            return Reason.IMPOSSIBLE_SPEED;
        }
        return refusal.getFaultyDevice() ? Reason.FAULTY_DEVICE : Reason.JUMP;
    }

    private static StoredRecord.Builder stored(RecordPosition position) {
        return StoredRecord.newBuilder()
                .setPartition(position.partition())
                .setOffset(position.offset())
                .setIndex(position.index());
    }

    private static RecordPosition position(StoredRecord record) {
        return new RecordPosition(record.getPartition(), record.getOffset(), record.getIndex());
    }
}
