package couriereta.lambda.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.courier.CourierState;
import couriereta.testing.Round;
import couriereta.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateItemsTest {
    @ParameterizedTest
    @ValueSource(ints = {5, 130, 500})
    void partThatEachBatchWritesStaysWithinOneWriteUnitAndTheBaseIsSeldomWritten(int stops) {
        Round round = new Round(stops, 600);
        Map<String, CourierState> states = round.shift.pipeline.memory.states;
        List<CourierState> versions = new ArrayList<>();
        round.shift.pipeline.memory.beforeRowWrite = row -> versions.add(states.get("c"));
        round.serve(Math.min(12, stops), 240);

        StateItems.Base base = StateItems.Base.NONE;
        int bases = 0;
        for (CourierState state : versions.stream()
                .collect(Collectors.toMap(CourierState::version, same -> same, (one, other) -> one, TreeMap::new))
                .values()) {
            StateItems items = StateItems.of(state, base, Samples.NOON);
            assertThat(ItemSizes.of(items.state().toItem().attributes()))
                    .isEqualTo(items.state().size())
                    .isLessThanOrEqualTo(1024);
            if (items.newBase() != null) {
                assertThat(items.base().entry()).isNotEqualTo(base.entry());
                base = StateItems.Base.read(items.newBase().toItem());
                bases++;
            }
            assertThat(StateItems.read(items.state().toItem(), items.base().exists() ? base : StateItems.Base.NONE))
                    .isEqualTo(state);
        }
        assertThat(bases).isLessThan(4 * 12);
    }

    @Test
    void baseIsRenewedBeforeItWouldExpireUnderItsState() {
        CourierState state =
                new Round(40, 600).serve(1, 60).shift.pipeline.memory.states.get("c");
        StateItems.Base base =
                StateItems.of(state, StateItems.Base.NONE, Samples.NOON).base();

        assertThat(StateItems.of(state, base, Samples.at(86_400)).newBase()).isNull();
        assertThat(StateItems.of(state, base, Samples.at(86_401)).newBase()).isNotNull();
    }
}
