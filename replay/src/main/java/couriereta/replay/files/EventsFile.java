package couriereta.replay.files;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.replay.files.ValueSplitter.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The records of a file of bare fixes, a kcat dump, MSK events or quarantine entries, in order of receipt.
 *
 * <p>Opening reads the whole file, so a fault in it shows before any work is done. The records then lie in
 * temporary files until it is closed. It can be iterated any number of times, also by several threads at once.
 */
public final class EventsFile implements Iterable<TopicRecord>, AutoCloseable {
    private static final int MOST_LEADING_JUNK = 10_000;

    /** Turns one kind of value into records, which are all listed in the spool once it has finished. */
    interface Form extends AutoCloseable {
        void add(Value value, JsonNode json);

        void finish();

        @Override
        default void close() {}
    }

    private final RecordSpool spool;

    private EventsFile(RecordSpool spool) {
        this.spool = spool;
    }

    /** Keeps its temporary files in the system's folder for them. */
    public static EventsFile open(Path path, ZoneId zone) {
        return open(path, zone, ScratchDisk.ofSystem().folder());
    }

    /**
     * Reads and checks the whole file.
     *
     * @param zone of timestamps without an offset
     * @param scratch an existing folder for the temporary files
     */
    public static EventsFile open(Path path, ZoneId zone, Path scratch) {
        InputFile file = new InputFile(path);
        ScratchDisk disk = new ScratchDisk(scratch);
        RecordSpool spool = new RecordSpool(disk);
        try (InputStream in = file.open()) {
            read(file, new ValueSplitter(in), zone, spool, disk);
            spool.finish();
            return new EventsFile(spool);
        } catch (IOException e) {
            spool.close();
            throw file.unreadable(e);
        } catch (RuntimeException e) {
            spool.close();
            throw e;
        }
    }

    /** The first JSON object says what kind of file this is. */
    private static void read(InputFile file, ValueSplitter values, ZoneId zone, RecordSpool spool, ScratchDisk disk)
            throws IOException {
        List<Value> leading = new ArrayList<>();
        for (Value value = values.next(); value != null && leading.size() <= MOST_LEADING_JUNK; value = values.next()) {
            leading.add(value);
            JsonNode json = LenientJson.read(value.bytes());
            if (json.isObject() || json.path(0).isObject()) {
                try (Form form = Envelopes.recognize(json)
                        ? new Envelopes(file, spool, disk)
                        : new BareFixes(file, zone, spool)) {
                    fill(form, leading, values);
                }
                return;
            }
        }
        if (!leading.isEmpty()) {
            throw file.problem(
                    leading.get(0).line(),
                    "found no valid JSON object here or later; expected fixes, a `kcat -J` dump, an MSK event or a quarantine");
        }
    }

    private static void fill(Form form, List<Value> leading, ValueSplitter rest) throws IOException {
        for (Value value : leading) {
            form.add(value, LenientJson.read(value.bytes()));
        }
        for (Value value = rest.next(); value != null; value = rest.next()) {
            form.add(value, LenientJson.read(value.bytes()));
        }
        form.finish();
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
