package couriereta.trees;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForestTest {
    private static final Forest UNEVEN = new Forest(
            100,
            List.of(
                    new Tree.Leaf(10),
                    new Tree.Split(0, 0, new Tree.Leaf(1), new Tree.Split(1, 5, new Tree.Leaf(2), new Tree.Leaf(3)))));

    @ParameterizedTest
    @CsvSource({"-0.001, 9, 111", "0, 4.999, 112", "-0.0, 4.999, 112", "0, 5, 113"})
    void treesOfAnyDepthAddUpAndAnInputAtTheThresholdGoesAbove(float first, float second, float sum) {
        assertThat(UNEVEN.predict(new float[] {first, second})).isEqualTo(sum);
    }

    @Test
    void forestWithoutTreesGivesItsBase() {
        assertThat(new Forest(7, List.of()).predict(new float[1])).isEqualTo(7);
    }
}
