package couriereta.lambda.board;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilesTest {
    @ParameterizedTest
    @CsvSource({
        "tile.example.com, https://tile.example.com",
        "{s}.example.com:8443, https://*.example.com:8443",
        "tile-{s}.example.com, https://*.example.com",
        "me:secret@example.com, https://example.com",
        "[::1]:8443, https:"
    })
    void policyNamesTheTilesHostAlone(String host, String source) {
        assertThat(new Tiles("https://" + host + "/{z}/{x}/{y}.png?key=a;b", "").source())
                .isEqualTo(source);
    }

    @Test
    void hostCannotAddADirective() {
        assertThat("https://example.com;script-src/{z}/{x}/{y}").doesNotMatch(Tiles.TEMPLATE);
    }
}
