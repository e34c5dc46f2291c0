package couriereta.lambda.board;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Where a zone lies, as far as its active destinations tell. Without tiles, these are the map's landmarks. */
record ZoneArea(String zone, Position centre, List<Position> outline) {
    /** A destination this many times the median distance from the centre would stretch the outline over other zones. */
    private static final double STRAY = 4;

    private static final Comparator<Position> WEST_TO_EAST =
            Comparator.comparingDouble(Position::lon).thenComparingDouble(Position::lat);

    static List<ZoneArea> of(Collection<Delivery> deliveries) {
        return deliveries.stream()
                .filter(delivery -> !delivery.zone().isEmpty())
                .collect(Collectors.groupingBy(
                        Delivery::zone, TreeMap::new, Collectors.mapping(Delivery::destination, Collectors.toList())))
                .entrySet()
                .stream()
                .map(zone -> around(zone.getKey(), zone.getValue()))
                .toList();
    }

    private static ZoneArea around(String zone, List<Position> points) {
        Position centre = new Position(median(points, Position::lat), median(points, Position::lon));
        double reachKm = STRAY * median(points, centre::kmTo);
        List<Position> near =
                points.stream().filter(point -> centre.kmTo(point) <= reachKm).toList();
        List<Position> outline = new ArrayList<>(halfHull(near, WEST_TO_EAST));
        outline.addAll(halfHull(near, WEST_TO_EAST.reversed()));
        return new ZoneArea(zone, centre, outline.stream().distinct().toList());
    }

    /** One side of the convex hull, by Andrew's monotone chain. */
    private static List<Position> halfHull(List<Position> points, Comparator<Position> direction) {
        List<Position> side = new ArrayList<>();
        for (Position next : points.stream().sorted(direction).toList()) {
            while (side.size() > 1 && !turnsLeft(side.get(side.size() - 2), side.get(side.size() - 1), next)) {
                side.remove(side.size() - 1);
            }
            side.add(next);
        }
        return side;
    }

    private static boolean turnsLeft(Position from, Position via, Position to) {
        return (via.lon() - from.lon()) * (to.lat() - from.lat()) > (via.lat() - from.lat()) * (to.lon() - from.lon());
    }

    private static double median(List<Position> points, ToDoubleFunction<Position> measure) {
        return points.stream().mapToDouble(measure).sorted().toArray()[points.size() / 2];
    }
}
