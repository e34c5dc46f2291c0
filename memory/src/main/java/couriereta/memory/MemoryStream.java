package couriereta.memory;

import couriereta.estimate.EtaRow;
import couriereta.notify.RowChange;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stands in for the stream of the rows in some {@link MemoryStores}. */
public final class MemoryStream implements MemoryTable.Observer<EtaRow> {
    private final Map<String, EtaRow> rows;
    private final Clock clock;
    private final List<RowChange> waiting = new ArrayList<>();

    private MemoryStream(Map<String, EtaRow> rows, Clock clock) {
        this.rows = rows;
        this.clock = clock;
    }

    public static MemoryStream of(MemoryStores memory, Clock clock) {
        MemoryStream stream = new MemoryStream(memory.rows.items(), clock);
        memory.rows.observeWith(stream);
        return stream;
    }

    @Override
    public void onPut(String id, EtaRow row) {
        waiting.add(new RowChange.Written(rows.get(id), row));
    }

    @Override
    public void onDelete(String id) {
        EtaRow last = rows.get(id);
        if (last != null) {
            waiting.add(new RowChange.Removed(last, clock.instant()));
        }
    }

    /** The changes since the last call. */
    public List<RowChange> take() {
        List<RowChange> changes = List.copyOf(waiting);
        waiting.clear();
        return changes;
    }
}
