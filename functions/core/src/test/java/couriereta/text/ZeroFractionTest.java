package couriereta.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZeroFractionTest {
    @ParameterizedTest
    @CsvSource({"17.0,17", "17.00,17", "100.0,100", "0.0,0", "-3.0,-3"})
    void aWholeNumberWrittenAsAFloatIsThatNumber(String written, String id) {
        assertThat(Ids.withoutZeroFraction(written)).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10", "v1.0", "007", "007.0", "170", "17.", ".0", "1.0.0", "17.01"})
    void anyOtherIdStays(String id) {
        assertThat(Ids.withoutZeroFraction(id)).isEqualTo(id);
    }
}
