package couriereta.advance;

import java.util.List;
import java.util.function.Function;

/** Where a batch's couriers are advanced. They share nothing that changes, so the results are the same on any number. */
public enum Cores {
    /** A function has about one, and several pipelines side by side have one each. */
    ONE,
    /** The scorer must be one that several threads can use. */
    ALL;

    /** In the order of the couriers. */
    <T, R> List<R> map(List<T> couriers, Function<T, R> work) {
        return (this == ALL ? couriers.parallelStream() : couriers.stream())
                .map(work)
                .toList();
    }
}
