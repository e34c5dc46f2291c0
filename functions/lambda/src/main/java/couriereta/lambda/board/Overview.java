package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code /api/deliveries} says of a snapshot.
 *
 * @param active how many deliveries there are before filtering
 * @param destinations by delivery, without the bad ones
 * @param timeZones by delivery, for those that have one
 * @param positionTimes by courier
 * @param outside what the search finds and the other filters hide, an exact match first
 * @param worseAt by delivery, for those whose level has lately risen
 * @param finished the deliveries that have just left the orders table
 */
record Overview(
        List<Map<String, Object>> deliveries,
        int active,
        Totals totals,
        List<Totals> zones,
        List<Totals> clients,
        Map<String, Position> destinations,
        Map<String, String> timeZones,
        Map<String, Instant> positionTimes,
        List<ZoneArea> areas,
        Choices choices,
        List<Map<String, Object>> outside,
        Map<String, Instant> worseAt,
        List<String> finished) {
    private static final int MOST_OUTSIDE = 20;

    /**
     * Only zone and client narrow the counts, or filtering by level would make every share 0% or 100%. The list of
     * zones ignores the zone filter, and that of clients the client filter, so the others stay there to compare.
     */
    static Overview of(Snapshot snapshot, Filter filter) {
        List<EtaRow> shown = snapshot.rows().stream().filter(filter::admits).toList();
        List<EtaRow> inZones =
                snapshot.rows().stream().filter(filter::admitsZone).toList();
        List<EtaRow> ofClients =
                snapshot.rows().stream().filter(filter::admitsClient).toList();

        Map<String, Position> destinations = new HashMap<>();
        Map<String, String> timeZones = new HashMap<>();
        Map<String, Instant> positionTimes = new HashMap<>();
        List<EtaRow> outside = snapshot.rows().stream()
                .filter(filter::hides)
                .sorted(Comparator.comparing(row -> !filter.namesExactly(row)))
                .limit(MOST_OUTSIDE)
                .toList();
        List<EtaRow> listed = Stream.concat(shown.stream(), outside.stream()).toList();
        Map<String, Instant> worseAt = new HashMap<>();
        for (EtaRow row : listed) {
            worseAt.computeIfAbsent(row.deliveryId(), snapshot.worseAt()::get);
            Position destination = snapshot.orders().destination(row);
            if (destination != null) {
                destinations.put(row.deliveryId(), destination);
            }
            String timeZone = snapshot.orders().timeZone(row);
            if (timeZone != null) {
                timeZones.put(row.deliveryId(), timeZone);
            }
            Sighting seen = snapshot.lastSeen(row);
            if (seen != null) {
                positionTimes.merge(
                        seen.courierId(), seen.eventTime(), (one, other) -> one.isAfter(other) ? one : other);
            }
        }
        return new Overview(
                shown.stream().map(snapshot::attributes).toList(),
                snapshot.rows().size(),
                Totals.of(null, inZones.stream().filter(filter::admitsClient).toList()),
                Totals.by(EtaRow::zone, ofClients),
                Totals.by(EtaRow::client, inZones),
                destinations,
                timeZones,
                positionTimes,
                snapshot.areas(),
                Choices.of(snapshot.rows(), filter),
                outside.stream().map(snapshot::attributes).toList(),
                worseAt,
                listed.stream()
                        .filter(snapshot.orders()::isFinished)
                        .map(EtaRow::deliveryId)
                        .toList());
    }
}
