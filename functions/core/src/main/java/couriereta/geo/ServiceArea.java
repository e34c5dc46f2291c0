package couriereta.geo;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Where couriers can be: one or more boxes, edges included. */
public record ServiceArea(List<Box> boxes) {
    /** A box whose west edge is east of its east edge crosses the 180th meridian. */
    public record Box(double south, double west, double north, double east) {
        boolean contains(Position position) {
            boolean eastOfWest = position.lon() >= west;
            boolean westOfEast = position.lon() <= east;
            return position.lat() >= south
                    && position.lat() <= north
                    && (west <= east ? eastOfWest && westOfEast : eastOfWest || westOfEast);
        }
    }

    /** Reads {@code spain}, {@code world} or {@code south,west,north,east}, or several with semicolons between. */
    public static ServiceArea parse(String text) {
        return new ServiceArea(Stream.of(text.replaceFirst(";$", "").split(";", -1))
                .map(part -> switch (part.strip().toLowerCase(Locale.ROOT)) {
                    case "spain" -> new Box(36.0, -9.3, 43.8, 4.3);
                    case "world" -> new Box(-90, -180, 90, 180);
                    default -> parseBox(part);
                })
                .toList());
    }

    private static Box parseBox(String text) {
        double[] edges =
                Stream.of(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
        if (edges.length == 4
                && -90 <= edges[0]
                && edges[0] < edges[2]
                && edges[2] <= 90
                && Math.abs(edges[1]) <= 180
                && Math.abs(edges[3]) <= 180) {
            return new Box(edges[0], edges[1], edges[2], edges[3]);
        }
        throw new IllegalArgumentException("not a box: " + text);
    }

    public boolean contains(Position position) {
        for (Box box : boxes) {
            if (box.contains(position)) {
                return position.isReal();
            }
        }
        return false;
    }
}
