package couriereta.lambda.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The three tables, or some zones of them, at one moment, with what every tab would otherwise work out again.
 *
 * @param rows of the active deliveries, worst first
 * @param ended by delivery: the rows of those that have closed, until they are removed
 * @param hidden the deliveries whose rows cannot be read, in order
 * @param states by courier, including those who were last heard days ago or never
 * @param worseAt by delivery: the read in the last minute at which its level was seen to have risen
 * @param summary of the whole fleet: watch's, unless all rows were read
 * @param unread the zones of which {@code rows} may lack some
 * @param attributes by delivery: its row as the table has it, without what only the functions read
 */
record Snapshot(
        Instant readAt,
        List<EtaRow> rows,
        Map<String, EtaRow> ended,
        List<String> hidden,
        Orders orders,
        Routes routes,
        Map<String, CourierState> states,
        Map<String, Map<String, Object>> attributes,
        List<ZoneArea> areas,
        Map<String, Instant> worseAt,
        FleetSummary summary,
        Set<String> unread)
        implements TableRead {

    private static final Duration WORSE_FOR = Duration.ofMinutes(1);

    /** By level, then by how far the arrival is past the promise or how close to it. */
    static final Comparator<EtaRow> WORST_FIRST = Comparator.comparing(EtaRow::level)
            .thenComparing(row -> Duration.between(row.promise(), row.judgedArrival()))
            .reversed()
            .thenComparing(EtaRow::deliveryId);

    static Snapshot of(
            Instant readAt,
            Found<EtaRow> found,
            DestinationStore.Snapshot cache,
            Map<String, CourierState> states,
            FleetSummary summary,
            Set<String> unread,
            Settings settings,
            @Nullable Snapshot previous) {
        List<EtaRow> rows = found.items().values().stream()
                .filter(row -> Orders.isActive(row, cache))
                .sorted(WORST_FIRST)
                .toList();
        Duration rowTtl = settings.eta().rowTtl();
        Orders orders = Orders.of(cache, found.items(), settings.routes());
        return new Snapshot(
                readAt,
                rows,
                found.items().values().stream()
                        .filter(row -> !Orders.isActive(row, cache))
                        .collect(Collectors.toMap(EtaRow::deliveryId, row -> row)),
                found.unreadable().stream().sorted().toList(),
                orders,
                Routes.of(rows, orders, states, settings.routes(), readAt),
                states,
                rows.stream().collect(Collectors.toMap(EtaRow::deliveryId, row -> publicAttributes(row, rowTtl))),
                orders.areas(),
                previous == null ? Map.of() : previous.worsened(found, readAt),
                summary,
                unread);
    }

    @Override
    public int size() {
        return rows.size();
    }

    private Map<String, Instant> worsened(Found<EtaRow> later, Instant now) {
        Instant oldest = now.minus(WORSE_FOR);
        Map<String, Instant> times = new HashMap<>();
        for (EtaRow was : rows) {
            EtaRow is = later.get(was.deliveryId());
            int change = is == null ? -1 : is.level().compareTo(was.level());
            Instant since = worseAt.get(was.deliveryId());
            if (change > 0 && readAt.isAfter(oldest)) {
                times.put(was.deliveryId(), now);
            } else if (change == 0 && since != null && since.isAfter(oldest)) {
                times.put(was.deliveryId(), since);
            }
        }
        return times;
    }

    private static Map<String, Object> publicAttributes(EtaRow row, Duration rowTtl) {
        Map<String, Object> attributes = EtaItem.flat(row, rowTtl).toPlain();
        attributes.keySet().removeAll(Set.of("assigned", "approached", "delay", "early", "errand", "listed"));
        return attributes;
    }

    Map<String, Object> attributes(EtaRow row) {
        return Objects.requireNonNull(attributes.get(row.deliveryId()));
    }

    /** Where the row's courier was last seen. A later stop's row is rewritten seldom, so its own position lags. */
    @Nullable
    Sighting lastSeen(EtaRow row) {
        String courierId = row.courierId();
        if (courierId == null) {
            return null;
        }
        CourierState state = states.get(Ids.fold(courierId));
        Sighting newest = state == null ? null : state.newest();
        Sighting scored = row.sighting();
        return newest == null || (scored != null && scored.isNewerThan(newest)) ? scored : newest.of(courierId);
    }

    @Nullable
    EtaRow row(String deliveryId) {
        return rows.stream()
                .filter(row -> row.deliveryId().equals(deliveryId))
                .findFirst()
                .orElse(null);
    }

    /** The whole fleet: by its rows where a zone was read, and by watch's counts elsewhere. */
    Map<Outlook, Long> counts() {
        Map<Outlook, Long> counts = FleetSummary.count(
                rows.stream().filter(row -> !unread.contains(row.zone())).toList());
        counts.putAll(Totals.only(summary.counts(), outlook -> unread.contains(outlook.zone())));
        return counts;
    }
}
