package couriereta.lambda.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.testing.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelHistoryTest {
    private static final ModelHistory.Entry FIRST = entry(1);
    private static final ModelHistory.Entry SECOND = entry(2);

    private final ModelHistory history =
            ModelHistory.NONE.then(List.of(FIRST), Samples.at(-600)).then(List.of(SECOND), Samples.NOON);

    @Test
    void changeTakesEffectOnceEveryInstanceHasReadIt() {
        assertThat(history.inEffectAt(Samples.NOON.plus(ModelHistory.READ_EVERY)))
                .containsExactly(FIRST);
        assertThat(history.inEffectAt(Samples.NOON.plus(ModelHistory.NOTICE))).containsExactly(SECOND);
        assertThat(history.needs(FIRST)).isTrue();
    }

    @Test
    void publishersClockThatIsHoursAheadPutsNothingOff() {
        assertThat(history.inEffectAt(Samples.at(-7200))).containsExactly(SECOND);
    }

    @Test
    void onlyTheNewestAreKept() {
        List<ModelHistory.Entry> many =
                IntStream.range(10, 30).mapToObj(ModelHistoryTest::entry).toList();

        assertThat(history.then(many, Samples.at(600)).models()).isEqualTo(many.subList(0, ModelHistory.MOST_KEPT));
    }

    private static ModelHistory.Entry entry(int number) {
        return new ModelHistory.Entry("id" + number, "key" + number, 1, Samples.NOON);
    }
}
