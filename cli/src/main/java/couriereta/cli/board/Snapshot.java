package couriereta.cli.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The three tables at one moment, with what every tab would otherwise work out again.
 *
 * @param rows worst first
 * @param tracks by courier
 * @param attributes by delivery: its row as the table and {@code etas.jsonl} have it
 */
record Snapshot(
        Instant readAt,
        List<EtaRow> rows,
        DestinationStore.Snapshot cache,
        Map<String, CourierState> tracks,
        Map<String, Map<String, Object>> attributes,
        List<ZoneArea> areas) {
    /** By level, then by how far the arrival is past the promise or how close to it. */
    private static final Comparator<EtaRow> WORST_FIRST = Comparator.comparing(EtaRow::level)
            .thenComparing(row -> Duration.between(row.promise(), row.arrival()))
            .reversed()
            .thenComparing(EtaRow::deliveryId);

    static Snapshot of(
            Instant readAt,
            List<EtaRow> rows,
            DestinationStore.Snapshot cache,
            List<CourierState> tracks,
            Duration rowTtl) {
        return new Snapshot(
                readAt,
                rows.stream().sorted(WORST_FIRST).toList(),
                cache,
                tracks.stream().collect(Collectors.toMap(CourierState::courierId, track -> track)),
                rows.stream()
                        .collect(Collectors.toMap(EtaRow::deliveryId, row -> EtaItem.plain(EtaItem.of(row, rowTtl)))),
                ZoneArea.of(cache.deliveries().values()));
    }

    Map<String, Object> attributes(EtaRow row) {
        return Objects.requireNonNull(attributes.get(row.deliveryId()));
    }

    /** Null once the delivery is finished, for the minute until watch removes its row. */
    @Nullable
    Delivery delivery(EtaRow row) {
        return cache.deliveries().get(row.deliveryId());
    }

    @Nullable
    Position destination(EtaRow row) {
        Delivery delivery = delivery(row);
        return delivery == null ? null : delivery.destination();
    }

    /** A courier's active deliveries, in order of arrival. An assignment counts even before the row follows it. */
    List<EtaRow> stopsOf(String courierId) {
        return rows.stream()
                .filter(row -> {
                    Delivery delivery = delivery(row);
                    return delivery != null
                            && courierId.equals(delivery.courierId() != null ? delivery.courierId() : row.courierId());
                })
                .sorted(Comparator.comparing((EtaRow row) -> row.forecast() == null)
                        .thenComparing(EtaRow::arrival))
                .toList();
    }

    /** Where the row's courier was last seen. A queued stop's row is rewritten seldom, and a silent track expires. */
    @Nullable
    Sighting lastSeen(EtaRow row) {
        CourierState track = row.courierId() == null ? null : tracks.get(row.courierId());
        Sighting tracked = track == null ? null : track.newest();
        Sighting scored = row.sighting();
        return tracked == null || (scored != null && scored.isNewerThan(tracked)) ? scored : tracked;
    }
}
