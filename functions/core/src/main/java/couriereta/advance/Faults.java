package couriereta.advance;

import java.util.List;
import java.util.stream.Stream;

/**
 * What went wrong in an invocation without stopping it.
 *
 * @param unreadableItems stored items that could not be decoded
 * @param bugs for each courier who could not be advanced, the exception's type and where it was thrown
 */
public record Faults(int unreadableItems, List<String> bugs) {
    public static final Faults NONE = new Faults(0, List.of());

    public Faults plus(Faults other) {
        return new Faults(
                unreadableItems + other.unreadableItems,
                Stream.concat(bugs.stream(), other.bugs.stream()).toList());
    }
}
