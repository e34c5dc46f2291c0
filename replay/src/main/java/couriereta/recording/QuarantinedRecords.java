package couriereta.recording;

import static java.util.Objects.requireNonNullElse;

import couriereta.recording.ReceiptOrder.Entry;
import couriereta.recording.RecordSpool.Slot;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists sorted entries, one record for each position. Quarantine holds each rejected element of an array apart, and may
 * hold any entry twice. They become one record again, because ingest would take a second record at the same position
 * for a redelivery.
 */
final class QuarantinedRecords {
    private final RecordSpool spool;
    private final List<Entry> parts = new ArrayList<>();

    QuarantinedRecords(RecordSpool spool) {
        this.spool = spool;
    }

    void add(Entry entry) {
        if (!parts.isEmpty() && !entry.sharesPositionWith(parts.get(0))) {
            flush();
        }
        if (parts.isEmpty() || parts.get(parts.size() - 1).element() != entry.element()) {
            parts.add(entry);
        }
    }

    /** Lists the record that is waiting for further parts. */
    void flush() {
        if (!parts.isEmpty()) {
            Entry first = parts.get(0);
            spool.list(parts.size() == 1 && first.element() <= 0 ? first.slot() : storeAsArray());
            parts.clear();
        }
    }

    private Slot storeAsArray() {
        ByteArrayOutputStream array = new ByteArrayOutputStream();
        for (Entry part : parts) {
            array.write(array.size() == 0 ? '[' : ',');
            array.writeBytes(requireNonNullElse(spool.read(part.slot()).value(), new byte[0]));
        }
        array.write(']');
        return spool.store(spool.read(parts.get(0).slot()).withValue(array.toByteArray()));
    }
}
