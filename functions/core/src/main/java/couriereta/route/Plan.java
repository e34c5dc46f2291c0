package couriereta.route;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A courier's stops, in the order in which they are expected to be made.
 *
 * @param doors those still to be left, each with the stops that share it. Any that the courier is at come first.
 * @param guessed the places of the doors that only a guess has put after the door before them
 */
public record Plan(List<Stop> departed, List<List<Stop>> doors, Pauses pauses, Set<Integer> guessed) {
    /** In an order that is given. */
    public Plan(List<Stop> departed, List<List<Stop>> doors, Pauses pauses) {
        this(departed, doors, pauses, Set.of());
    }

    /** Of a courier who has no reason to pause. */
    public Plan(List<Stop> departed, List<List<Stop>> doors) {
        this(departed, doors, Pauses.NONE);
    }

    /** The place after the last of the doors among which the courier chooses, when they have made so many. */
    public int endOfChoice(int made) {
        int end = made + 1;
        while (guessed.contains(end)) {
            end++;
        }
        return end;
    }

    /** With the doors of each choice in this order. */
    public Plan withChoicesBy(Comparator<List<Stop>> order) {
        List<List<Stop>> sorted = new ArrayList<>(doors);
        for (int start = 0; start < sorted.size(); start = endOfChoice(start)) {
            sorted.subList(start, endOfChoice(start)).sort(order);
        }
        return new Plan(departed, sorted, pauses, guessed);
    }

    /** As if the courier had been told this order. */
    public Plan asGiven() {
        return new Plan(departed, doors, pauses);
    }

    public static Plan ofOne(Stop stop) {
        return stop.visit().departed()
                ? new Plan(List.of(stop), List.of())
                : new Plan(List.of(), List.of(List.of(stop)));
    }
}
