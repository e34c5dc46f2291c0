package couriereta.route;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.testing.Samples;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanTest {
    @Test
    void onlyTheDoorsOfAChoiceChangePlaces() {
        List<List<Stop>> doors = Stream.of("e", "d", "c", "b", "a")
                .map(id -> List.of(new Stop(Samples.delivery(id, 900), Visit.NONE)))
                .toList();

        Plan sorted = new Plan(List.of(), doors, Pauses.NONE, Set.of(2, 3))
                .withChoicesBy(
                        Comparator.comparing(door -> door.get(0).delivery().id()));

        assertThat(sorted.doors())
                .extracting(door -> door.get(0).delivery().id())
                .containsExactly("e", "b", "c", "d", "a");
    }
}
