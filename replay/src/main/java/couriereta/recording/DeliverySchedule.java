package couriereta.recording;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import couriereta.route.Closing;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plays a deliveries file forward in time: which rows enter, close in and leave {@code active_deliveries}, and when. */
public final class DeliverySchedule {
    /** No id is in both. {@code put} has open and closed rows. */
    public record Changes(List<Delivery> put, Set<String> removed) {
        public boolean hasOpenRows() {
            return put.stream().anyMatch(Delivery::isOpen);
        }

        public boolean mayEndStops() {
            return !removed.isEmpty() || !put.stream().allMatch(Delivery::isOpen);
        }
    }

    /** From {@code at}, the table has this row for the id, or none. */
    private record Edit(Instant at, String id, @Nullable Delivery row) {}

    /** In order of time. */
    private final Deque<Edit> edits = new ArrayDeque<>();

    private final Set<String> open = new HashSet<>();

    private final ClosedRows closed = new ClosedRows();

    public DeliverySchedule(List<DeliverySpan> spans) {
        this(spans, Duration.ZERO);
    }

    /** @param failureShownFor puts off the reopening of a failed stop, for a refresh that polls the table on its own clock */
    public DeliverySchedule(List<DeliverySpan> spans, Duration failureShownFor) {
        spans.stream()
                .sorted(comparing(DeliverySpan::start).thenComparing(DeliverySpan::end))
                .collect(groupingBy(span -> span.delivery().id(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(rows -> editsOf(rows, failureShownFor).stream())
                .sorted(comparing(Edit::at))
                .forEachOrdered(edits::add);
    }

    /** Of the rows of one id, in order of time. */
    private static List<Edit> editsOf(List<DeliverySpan> rows, Duration failureShownFor) {
        List<Edit> edits = new ArrayList<>();
        Instant earliest = Instant.MIN;
        for (int i = 0; i < rows.size(); i++) {
            DeliverySpan row = rows.get(i);
            String id = row.delivery().id();
            Closing closing = row.closing();
            edits.add(new Edit(Collections.max(List.of(row.start(), earliest)), id, row.delivery()));
            boolean replaced = i + 1 < rows.size() && rows.get(i + 1).start().equals(row.end());
            boolean failed = closing != null && closing.kind() == Closing.Kind.FAILED;
            if (row.deliveredAt() != null && (failed || !replaced)) {
                Instant end = Collections.max(List.of(row.end(), earliest));
                edits.add(new Edit(
                        end, id, closing == null ? null : row.delivery().closed(closing)));
                earliest = failed ? end.plus(failureShownFor) : end;
            }
        }
        return edits;
    }

    /**
     * What changed since the previous call. No closing of an open row is skipped: what follows it for that id is kept for
     * the next call, and {@link #nextChange} is then not after {@code now}.
     */
    public Changes advanceTo(Instant now) {
        Collection<Edit> due = takeDue(now);
        List<Delivery> put = new ArrayList<>();
        Set<String> removed = closed.takeExpired(now);
        for (Edit edit : due) {
            Delivery row = edit.row();
            boolean wasOpen = open.remove(edit.id());
            boolean wasClosed = closed.remove(edit.id());
            // Refresh ignores a closed row that it never saw open, so such a row is not listed.
            if (row != null && (row.isOpen() || wasOpen)) {
                put.add(row);
                removed.remove(edit.id());
                closed.put(row, now);
                if (row.isOpen()) {
                    open.add(edit.id());
                }
            } else if (wasOpen || wasClosed) {
                removed.add(edit.id());
            }
        }
        return new Changes(List.copyOf(put), removed);
    }

    /** The last edit of each id, or the one that closes its open row. */
    private Collection<Edit> takeDue(Instant now) {
        Map<String, Edit> latest = new LinkedHashMap<>();
        Deque<Edit> kept = new ArrayDeque<>();
        while (!edits.isEmpty() && !edits.element().at().isAfter(now)) {
            Edit edit = edits.remove();
            Edit before = latest.get(edit.id());
            if (before != null && closesOpenRow(before)) {
                kept.push(edit);
            } else {
                latest.put(edit.id(), edit);
            }
        }
        kept.forEach(edits::push);
        return latest.values();
    }

    private boolean closesOpenRow(Edit edit) {
        return edit.row() != null && !edit.row().isOpen() && open.contains(edit.id());
    }

    /** Whether any row is open. */
    public boolean hasActive() {
        return !open.isEmpty();
    }

    /** {@link Instant#MAX} if no more rows will open, change or end. The removal of a closed row is not worth a call. */
    public Instant nextChange() {
        return edits.isEmpty() ? Instant.MAX : edits.element().at();
    }
}
