package couriereta.check;

import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.recording.DeliverySpan;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the two files against each other: their times, their ids, and the stops that would get an ETA. */
record Matching(Sample sample, List<DeliverySpan> deliveries, SampleRun rehearsal, Settings settings) {
    /** Below this share a mismatch is a courier who is off shift, or an order that was just closed. */
    private static final double WORTH_A_WORD = 0.1;

    private static final Duration LONG_OVERDUE = Duration.ofMinutes(45);

    List<Finding> findings() {
        if (rehearsal.open.isEmpty()) {
            return List.of(nothingOpen());
        }
        return Stream.of(couriers(), namedDeliveries(), wrongCourier(), destinations(), promises(), coverage())
                .flatMap(Optional::stream)
                .toList();
    }

    private Finding nothingOpen() {
        String hint = deliveries.stream()
                .findFirst()
                .map(first -> "the first is open from " + requireNonNullElse(first.createdAt(), "the start") + " to "
                        + requireNonNullElse(first.deliveredAt(), "the end")
                        + ". Export both files from the same hours, and check ETA_TIME_ZONE")
                .orElse("the file has no rows");
        return Finding.of(
                "no_open_stops",
                true,
                "No delivery is open during the events, from %s to %s: %s.",
                sample.start(),
                rehearsal.end,
                hint);
    }

    private Optional<Finding> couriers() {

        Set<String> listed =
                folded(deliveries.stream().map(span -> span.delivery().courierId()));
        List<String> unlisted = sample.byCourier().keySet().stream()
                .filter(id -> !listed.contains(id))
                .toList();
        Set<String> all = folded(rehearsal.open.values().stream().map(Delivery::courierId));
        Optional<NearMiss> miss = NearMiss.among(unlisted, silentOf(all));
        // A courier whose stops are all planned is off duty, unless they seem to report under another id.
        Set<String> assigned =
                miss.isPresent() ? all : folded(rehearsal.underWay().stream().map(Delivery::courierId));
        List<String> silent = silentOf(assigned);
        if (silent.isEmpty() || (miss.isEmpty() && silent.size() < WORTH_A_WORD * assigned.size())) {
            return Optional.empty();
        }
        String others = unlisted.isEmpty()
                ? ""
                : " " + unlisted.size() + " in the events are not in the deliveries, such as \"" + unlisted.get(0)
                        + "\".";
        return Optional.of(Finding.of(
                "courier_ids",
                false,
                "%,d of the %,d couriers with open stops sent no fix, such as \"%s\".%s%s",
                silent.size(),
                assigned.size(),
                silent.get(0),
                others,
                miss.map(NearMiss::describe).orElse("")));
    }

    private List<String> silentOf(Set<String> couriers) {
        return couriers.stream()
                .filter(id -> !sample.byCourier().containsKey(id))
                .toList();
    }

    private Optional<Finding> namedDeliveries() {
        Set<String> named = folded(sample.fixes().map(Fix::deliveryId));
        Set<String> listed =
                folded(deliveries.stream().map(span -> span.delivery().id()));
        List<String> unlisted =
                named.stream().filter(id -> !listed.contains(id)).toList();
        Optional<NearMiss> miss = NearMiss.among(
                unlisted, listed.stream().filter(id -> !named.contains(id)).toList());
        if (miss.isPresent() || unlisted.size() > WORTH_A_WORD * named.size()) {
            return Optional.of(Finding.of(
                    "delivery_ids",
                    false,
                    "%,d of the %,d deliveries that fixes name are not in the deliveries file, such as \"%s\".%s",
                    unlisted.size(),
                    named.size(),
                    unlisted.get(0),
                    miss.map(NearMiss::describe).orElse("")));
        }
        return 2 * rehearsal.fixes.unmatched() > rehearsal.fixes.accepted()
                ? Optional.of(
                        Finding.of(
                                "delivery_times",
                                false,
                                "Most fixes name a delivery that is not open at their time. Check created_at, delivered_at and ETA_TIME_ZONE."))
                : Optional.empty();
    }

    private Optional<Finding> wrongCourier() {
        if (rehearsal.fixes.wrongCourier() == 0) {
            return Optional.empty();
        }
        String example = sample.fixes()
                .flatMap(
                        fix -> Stream.ofNullable(fix.deliveryId() == null ? null : rehearsal.open.get(fix.deliveryId()))
                                .filter(named -> !named.follows(fix.courierId()))
                                .map(named -> " \"" + fix.courierId() + "\" names \"" + named.id()
                                        + "\", which is assigned to \"" + named.courierId() + "\"."))
                .findFirst()
                .orElse("");
        return Optional.of(Finding.of(
                "wrong_courier",
                false,
                "%,d fixes name a delivery that is assigned to another courier, and do not move its row.%s",
                rehearsal.fixes.wrongCourier(),
                example));
    }

    private Optional<Finding> destinations() {
        List<Delivery> bad = rehearsal.open.values().stream()
                .filter(stop -> !settings.routes().isReachable(stop))
                .toList();
        if (bad.isEmpty()) {
            return Optional.empty();
        }
        List<Position> places = bad.stream().map(Delivery::destination).toList();
        String cure;
        if (RejectionRemedies.most(
                places,
                place -> settings.routes()
                        .area()
                        .contains(new Position(/* lat= */ place.lon(), /* lon= */ place.lat())))) {
            cure = "dest_lat and dest_lon are likely swapped.";
        } else if (RejectionRemedies.most(places, Position::isReal)) {
            cure = "If they are right, add ;"
                    + RejectionRemedies.boxAround(
                            places.stream().filter(Position::isReal).toList()) + " to ETA_SERVICE_AREA.";
        } else {
            cure = "0, 0 is an address that was not found.";
        }
        return Optional.of(Finding.of(
                "bad_destination",
                false,
                "%,d of the %,d open stops are outside ETA_SERVICE_AREA and get no ETA, such as \"%s\". %s",
                bad.size(),
                rehearsal.open.size(),
                bad.get(0).id(),
                cure));
    }

    private Optional<Finding> promises() {
        return rehearsal
                .promises
                .warning()
                .map(warning -> Finding.of("promise_offset", false, "%s", warning))
                .or(this::longOverdue);
    }

    private Optional<Finding> longOverdue() {
        if (!RejectionRemedies.most(
                rehearsal.open.values(),
                stop -> stop.promise().plus(LONG_OVERDUE).isBefore(sample.start()))) {
            return Optional.empty();
        }
        Delivery example = Collections.max(
                rehearsal.open.values(),
                Comparator.comparing(stop -> stop.promise().isBefore(sample.start())));
        return Optional.of(Finding.of(
                "promises",
                false,
                "Most open stops were promised long before the events begin at %s, such as \"%s\" for %s. Check ETA_TIME_ZONE or the time_zone column, and that delivered orders have a delivered_at.",
                sample.start(),
                example.id(),
                example.promise()));
    }

    /** An order that is planned, or that nobody has been given yet, is no fault of the set-up, so it does not count against it. */
    private Optional<Finding> coverage() {
        List<Delivery> underWay = rehearsal.underWay();
        if (underWay.isEmpty()) {
            return Optional.of(
                    Finding.of(
                            "all_planned",
                            false,
                            "Every open stop is planned for a later day or shift, so the couriers are idle and no ETA could be tried. Check a sample of working hours too. If this is one, check promised_eta and ETA_TIME_ZONE."));
        }
        Set<String> named = folded(sample.fixes().map(Fix::deliveryId));
        long attended = underWay.stream()
                .filter(stop -> stop.courierId() != null || named.contains(Ids.fold(stop.id())))
                .count();
        if (attended == 0) {
            return Optional.of(Finding.of(
                    "no_eta", true, "No open stop has a driver_id or is named by a fix, so none would get an ETA."));
        }
        return 2L * rehearsal.withEta.size() < attended
                ? Optional.of(Finding.of(
                        "no_eta",
                        true,
                        "%,d of the %,d open stops that have a courier would get an ETA.",
                        rehearsal.withEta.size(),
                        attended))
                : Optional.empty();
    }

    static Set<String> folded(Stream<@Nullable String> ids) {
        return ids.filter(Objects::nonNull).map(Ids::fold).collect(Collectors.toCollection(TreeSet::new));
    }
}
