package couriereta.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClosestNameTest {
    @ParameterizedTest
    @CsvSource({"dest_lng,dest_lon", "DEST_LAT,dest_lat", "zoen,zone", "C17,C-17", "note,", "weight,", "7,"})
    void findsOnlyWhatIsAFewSlipsAway(String text, String nearest) {
        assertThat(ClosestName.to(text, List.of("dest_lon", "dest_lat", "zone", "C-17", "8")))
                .isEqualTo(nearest);
    }
}
