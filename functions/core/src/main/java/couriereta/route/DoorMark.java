package couriereta.route;

import couriereta.geo.Position;

/**
 * A destination in two bytes: its place, to about 10 m, on a grid that repeats every 2 to 3 km. That is enough to tell a
 * geocode that was touched up from another address.
 */
public record DoorMark(short bits) {
    private static final double CELLS_PER_DEGREE = 10_000;
    private static final int NEAR_CELLS = 5;

    static DoorMark of(Position door) {
        return new DoorMark((short) ((cell(door.lat()) << 8) | cell(door.lon())));
    }

    boolean isNear(DoorMark other) {
        return Math.abs((byte) ((bits >> 8) - (other.bits >> 8))) <= NEAR_CELLS
                && Math.abs((byte) (bits - other.bits)) <= NEAR_CELLS;
    }

    private static int cell(double degrees) {
        return (int) (Math.round(degrees * CELLS_PER_DEGREE) & 0xff);
    }
}
