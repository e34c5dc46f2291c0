package couriereta.training;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answer that a page or the terminal leads with, before any table. */
record Conclusion(String headline, List<String> points) {
    Conclusion and(String... more) {
        return new Conclusion(
                headline, Stream.concat(points.stream(), Stream.of(more)).toList());
    }

    String toParagraph() {
        return headline + " " + String.join(" ", points);
    }

    String toText() {
        return Stream.concat(Stream.of(headline), points.stream().map(point -> "- " + point))
                .collect(Collectors.joining(System.lineSeparator()));
    }
}
