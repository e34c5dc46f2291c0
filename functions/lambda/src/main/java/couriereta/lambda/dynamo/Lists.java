package couriereta.lambda.dynamo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A state has ten lists, most of them empty or short. A stream for each would cost more than their elements. */
final class Lists {
    private Lists() {}

    static <T, R> List<R> map(List<T> stored, Function<T, R> read) {
        if (stored.isEmpty()) {
            return List.of();
        }
        List<R> values = new ArrayList<>(stored.size());
        for (T one : stored) {
            values.add(read.apply(one));
        }
        return values;
    }
}
