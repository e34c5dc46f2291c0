package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What {@code /api/deliveries} says of a snapshot.
 *
 * @param active how many deliveries there are before filtering, without the planned ones
 * @param destinations by delivery, without the bad ones
 * @param timeZones by delivery, for those that have one
 * @param positionTimes by courier
 * @param outside what the search finds and the other filters hide, an exact match first
 * @param outsideCount how many of those there are, listed or not
 * @param worseAt by delivery, for those whose level has lately risen
 * @param finished the listed deliveries that the cache has lost
 * @param unlistedZones those that the zone filter admits, and that are counted but not listed
 */
record Overview(
        List<Map<String, Object>> deliveries,
        long active,
        Totals totals,
        List<Totals> zones,
        List<Totals> clients,
        Map<String, Position> destinations,
        Map<String, String> timeZones,
        Map<String, Instant> positionTimes,
        List<ZoneArea> areas,
        FilterCounts choices,
        List<Map<String, Object>> outside,
        int outsideCount,
        Map<String, Instant> worseAt,
        List<String> finished,
        List<String> unlistedZones) {
    private static final int MOST_OUTSIDE = 20;

    /**
     * Only zone and client narrow the counts, or filtering by level would make every share 0% or 100%. The list of
     * zones ignores the zone filter, and that of clients the client filter, so the others stay there to compare.
     * {@code found} has what the search names outside the zones that were read.
     */
    static Overview of(Snapshot zones, Snapshot found, Filter filter) {
        Function<EtaRow, Snapshot> home = row -> zones.attributes().containsKey(row.deliveryId()) ? zones : found;
        List<EtaRow> rows = Stream.concat(
                        zones.rows().stream(),
                        found.rows().stream().filter(row -> !zones.attributes().containsKey(row.deliveryId())))
                .filter(filter::isFound)
                .sorted(Snapshot.WORST_FIRST)
                .toList();
        List<EtaRow> shown =
                rows.stream().filter(row -> filter.admits(Outlook.of(row))).toList();
        Map<Outlook, Long> counts = zones.counts();
        Map<Outlook, Long> inZones = Totals.only(counts, filter::admitsZone);

        Map<String, Position> destinations = new HashMap<>();
        Map<String, String> timeZones = new HashMap<>();
        Map<String, Instant> positionTimes = new HashMap<>();
        List<EtaRow> outside = rows.stream()
                .filter(row -> !filter.search().isEmpty() && !filter.admits(Outlook.of(row)))
                .sorted(Comparator.comparing(row -> !filter.namesExactly(row)))
                .limit(MOST_OUTSIDE)
                .toList();
        List<EtaRow> listed = Stream.concat(shown.stream(), outside.stream()).toList();
        Map<String, Instant> worseAt = new HashMap<>();
        for (EtaRow row : listed) {
            Snapshot snapshot = home.apply(row);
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
                shown.stream().map(row -> home.apply(row).attributes(row)).toList(),
                Totals.count(counts, outlook -> !outlook.planned()),
                Totals.of(null, Totals.only(inZones, filter::admitsClient)),
                Totals.by(Outlook::zone, Totals.only(counts, filter::admitsClient)),
                Totals.by(Outlook::client, inZones),
                destinations,
                timeZones,
                positionTimes,
                zones.areas(),
                FilterCounts.of(filter.search().isEmpty() ? counts : FleetSummary.count(rows), filter),
                outside.stream().map(row -> home.apply(row).attributes(row)).toList(),
                filter.search().isEmpty() ? 0 : rows.size() - shown.size(),
                worseAt,
                listed.stream()
                        .filter(row -> home.apply(row).orders().isFinished(row))
                        .map(EtaRow::deliveryId)
                        .toList(),
                zones.unread().stream()
                        .filter(zone ->
                                filter.zones().isEmpty() || filter.zones().contains(zone))
                        .sorted()
                        .toList());
    }
}
