package couriereta.recording;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.TopicRecord;
import couriereta.recording.ValueSplitter.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The records of a file of bare fixes, a consumer's dump, MSK events or quarantine entries, in order of receipt.
 *
 * <p>Opening reads the whole file, so a fault in it shows before any work is done. The records then lie in
 * temporary files until it is closed. It can be iterated any number of times, also by several threads at once.
 */
public final class EventsFile implements Iterable<TopicRecord>, AutoCloseable {
    private static final int MOST_LEADING_JUNK = 10_000;

    /** Turns one kind of value into records, which are all listed in the spool once it has finished. */
    interface Form extends AutoCloseable {
        void add(Value value);

        void finish();

        /** What the user should know of a file that was read all the same. */
        default List<String> warnings() {
            return List.of();
        }

        /** How many lines of a quarantine have no payload, and so are no records. */
        default long withheld() {
            return 0;
        }

        @Override
        default void close() {}
    }

    private final RecordSpool spool;
    private final boolean hasReceiptTimes;
    private final boolean whole;
    private final List<String> warnings;
    private final long withheld;

    private EventsFile(
            RecordSpool spool, boolean hasReceiptTimes, boolean whole, List<String> warnings, long withheld) {
        this.spool = spool;
        this.hasReceiptTimes = hasReceiptTimes;
        this.whole = whole;
        this.warnings = warnings;
        this.withheld = withheld;
    }

    /** Keeps its temporary files in the system's folder for them. */
    public static EventsFile open(Path path, FixDecoder decoder) {
        return sample(path, decoder, Long.MAX_VALUE);
    }

    /** Reads no more than so many values from the start of the file. */
    public static EventsFile sample(Path path, FixDecoder decoder, long most) {
        return open(path, decoder, ScratchDisk.ofSystem().folder(), most);
    }

    /**
     * Reads and checks the whole file.
     *
     * @param decoder finds the times of fixes that have no receipt time
     * @param scratch an existing folder for the temporary files
     */
    public static EventsFile open(Path path, FixDecoder decoder, Path scratch) {
        return open(path, decoder, scratch, Long.MAX_VALUE);
    }

    private static EventsFile open(Path path, FixDecoder decoder, Path scratch, long most) {
        InputFile file = new InputFile(path);
        ScratchDisk disk = new ScratchDisk(scratch);
        RecordSpool spool = new RecordSpool(disk);
        try (InputStream in = file.open()) {
            ValueSplitter values = new ValueSplitter(file, in);
            List<Value> leading = new ArrayList<>();
            try (Form form = formOf(file, values, leading, decoder, spool, disk)) {
                boolean whole = fill(form, leading, new ValuesAhead(values), most);
                spool.finish();
                return new EventsFile(spool, !(form instanceof BareFixes), whole, form.warnings(), form.withheld());
            }
        } catch (IOException e) {
            spool.close();
            throw file.unreadable(e);
        } catch (RuntimeException e) {
            spool.close();
            throw e;
        }
    }

    /** The first JSON object says what kind of file this is. The values up to it go to {@code leading}. */
    private static Form formOf(
            InputFile file,
            ValueSplitter values,
            List<Value> leading,
            FixDecoder decoder,
            RecordSpool spool,
            ScratchDisk disk)
            throws IOException {
        for (Value value = values.next(); value != null && leading.size() <= MOST_LEADING_JUNK; value = values.next()) {
            leading.add(value);
            JsonNode json = value.json();
            if (json.isObject() || json.path(0).isObject()) {
                return Envelopes.recognize(json)
                        ? new Envelopes(file, spool, disk)
                        : new BareFixes(file, decoder, /* keyed= */ false, spool);
            }
            ConsoleLine line = ConsoleLine.of(value.bytes());
            if (line.holdsAFix()) {
                return line.time() == null
                        ? new BareFixes(file, decoder, /* keyed= */ true, spool)
                        : new ConsoleDump(file, new Envelopes(file, spool, disk));
            }
        }
        if (!leading.isEmpty()) {
            throw file.problem(
                    leading.get(0).line(),
                    "found no valid JSON object here or later; expected fixes, an MSK event, a quarantine, or a dump by"
                            + " `kcat -J`, `kafka-console-consumer` or `rpk topic consume`");
        }
        return new BareFixes(file, decoder, /* keyed= */ false, spool);
    }

    /** Returns whether the file has ended. */
    private static boolean fill(Form form, List<Value> leading, ValuesAhead rest, long most) throws IOException {
        for (Value value : leading) {
            form.add(value);
        }
        Value value = rest.next();
        for (long taken = leading.size(); value != null && taken < most; taken++) {
            form.add(value);
            value = rest.next();
        }
        form.finish();
        return value == null;
    }

    /** Prints a line if the file has values that are not JSON, or quarantine lines without a payload. */
    public void warn(PrintWriter err) {
        warnings.forEach(warning -> err.println("courier-eta: " + warning));
        if (withheld > 0) {
            err.println(
                    "courier-eta: skipped %d quarantine %s without a payload: no position is kept of a courier who is off duty"
                            .formatted(withheld, withheld == 1 ? "line" : "lines"));
        }
    }

    /** Whether it is a quarantine in which no line has a payload. */
    public boolean isAllWithheld() {
        return withheld > 0 && size() == 0;
    }

    /** False if they are inferred from the fixes' own times. */
    public boolean hasReceiptTimes() {
        return hasReceiptTimes;
    }

    /** False for a sample of a longer file. */
    public boolean isWhole() {
        return whole;
    }

    /** How many records an iteration gives. */
    public long size() {
        return spool.size();
    }

    @Override
    public Iterator<TopicRecord> iterator() {
        return spool.iterator();
    }

    @Override
    public void close() {
        spool.close();
    }
}
