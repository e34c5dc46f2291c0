package couriereta.recording;

import static java.util.Objects.requireNonNullElse;

import couriereta.recording.ValueSplitter.Value;
import java.time.Instant;

/** The output of {@code kafka-console-consumer} with {@code print.timestamp}. */
record ConsoleDump(InputFile file, Envelopes records) implements EventsFile.Form {

    @Override
    public void add(Value value) {
        if (ConsoleLine.isRemark(value.bytes())) {
            return;
        }
        ConsoleLine line = ConsoleLine.of(value.bytes());
        Instant time = line.time();
        if (time == null) {
            throw file.problem(
                    value.line(), "this has no CreateTime: or LogAppendTime:, but the file's other lines have");
        }
        Integer partition = line.partition();
        Long offset = line.offset();
        if (partition == null || offset == null) {
            records.addUnplaced(line.toRecord(requireNonNullElse(partition, 0), 0, time));
        } else {
            records.addInPartitionOrder(line.toRecord(partition, offset, time));
        }
    }

    @Override
    public void finish() {
        records.finish();
    }

    @Override
    public void close() {
        records.close();
    }
}
