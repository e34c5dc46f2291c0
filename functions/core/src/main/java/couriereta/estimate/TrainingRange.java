package couriereta.estimate;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The ground that a model's examples covered. Trees repeat their last answer beyond it, where a formula goes on.
 *
 * @param cells where the doors were, each as its tenth of a degree of latitude and of longitude
 * @param most the largest value of each of the {@link #BOUNDED} inputs
 * @param vehicles the values of {@link Input#VEHICLE_KMH}
 */
public record TrainingRange(Set<Cell> cells, Map<Input, Float> most, Set<Float> vehicles) {
    private static final List<Input> BOUNDED = List.of(
            Input.ROUTE_KM,
            Input.DOORS_AHEAD,
            Input.DOORS_BEFORE_CHOICE,
            Input.CHOICE_DOORS,
            Input.STATED_MINUTES,
            Input.WINDOW_MINUTES,
            Input.STILL_MINUTES,
            Input.SILENT_MINUTES);

    /** Far outside is this many times the largest value, and this much more. */
    private static final float FAR_TIMES = 1.5f;

    private static final float FAR_PLUS = 2;

    public record Cell(int north, int east) {
        private static final int PER_DEGREE = 10;

        static Cell ofDoor(float[] inputs) {
            return new Cell((int) Math.floor(inputs[Input.DOOR_LAT.place()] * PER_DEGREE), (int)
                    Math.floor(inputs[Input.DOOR_LON.place()] * PER_DEGREE));
        }
    }

    public TrainingRange {
        cells = Set.copyOf(cells);
        most = Map.copyOf(most);
        vehicles = Set.copyOf(vehicles);
    }

    public static TrainingRange in(List<float[]> examples) {
        Map<Input, Float> most = new EnumMap<>(Input.class);
        examples.forEach(inputs -> BOUNDED.forEach(input -> most.merge(input, inputs[input.place()], Math::max)));
        return new TrainingRange(
                examples.stream().map(Cell::ofDoor).collect(Collectors.toSet()),
                most,
                examples.stream()
                        .map(inputs -> inputs[Input.VEHICLE_KMH.place()])
                        .collect(Collectors.toSet()));
    }

    boolean covers(float[] inputs) {
        for (Map.Entry<Input, Float> limit : most.entrySet()) {
            if (inputs[limit.getKey().place()] > limit.getValue() * FAR_TIMES + FAR_PLUS) {
                return false;
            }
        }
        Cell cell = Cell.ofDoor(inputs);
        return vehicles.contains(inputs[Input.VEHICLE_KMH.place()])
                && (cells.contains(cell)
                        || IntStream.range(0, 9)
                                .anyMatch(at ->
                                        cells.contains(new Cell(cell.north() + at / 3 - 1, cell.east() + at % 3 - 1))));
    }
}
