package couriereta.lambda.dynamo;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnsafeByteOperations;
import couriereta.courier.RecentFixes;
import couriereta.courier.RecentFixes.Field;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.RememberedFix;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.lambda.dynamo.proto.StoredFixes;
import couriereta.lambda.dynamo.proto.StoredRecord;
import couriereta.lambda.dynamo.proto.StoredState;
import java.io.IOException;
import java.io.UncheckedIOException;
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
        return RecentFixes.ofDifferences(count, field -> {
            ByteString column = switch (field) {
                case DELIVERY_KEY -> in.getDeliveryKeys();
                case EVENT_MILLIS -> in.getEventMillis();
                case PARTITION -> in.getPartitions();
                case OFFSET -> in.getOffsets();
                case INDEX -> in.getIndexes();
            };
            return unpack(column, count);
        });
    }

    private static StoredFixes.Builder columns(RecentFixes fixes) {
        return StoredFixes.newBuilder()
                .setCount(fixes.size())
                .setDeliveryKeys(pack(fixes.differences(Field.DELIVERY_KEY)))
                .setEventMillis(pack(fixes.differences(Field.EVENT_MILLIS)))
                .setPartitions(pack(fixes.differences(Field.PARTITION)))
                .setOffsets(pack(fixes.differences(Field.OFFSET)))
                .setIndexes(pack(fixes.differences(Field.INDEX)));
    }

    private static ByteString pack(long[] numbers) {
        if (numbers.length == 0) {
            return ByteString.EMPTY;
        }
        int size = 0;
        for (long number : numbers) {
            size += CodedOutputStream.computeSInt64SizeNoTag(number);
        }
        byte[] packed = new byte[size];
        CodedOutputStream out = CodedOutputStream.newInstance(packed);
        try {
            for (long number : numbers) {
                out.writeSInt64NoTag(number);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return UnsafeByteOperations.unsafeWrap(packed);
    }

    private static long[] unpack(ByteString packed, int most) {
        long[] numbers = new long[Math.min(most, packed.size())];
        CodedInputStream in = packed.newCodedInput();
        try {
            for (int at = 0; at < numbers.length && !in.isAtEnd(); at++) {
                numbers[at] = in.readSInt64();
            }
        } catch (IOException notNumbers) {
            throw new IllegalArgumentException(notNumbers);
        }
        return numbers;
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
