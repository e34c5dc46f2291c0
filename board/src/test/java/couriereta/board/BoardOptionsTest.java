package couriereta.board;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.lambda.board.Tiles;
import couriereta.settings.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class BoardOptionsTest {
    private static final String TEMPLATE = "https://tiles.example/{z}/{x}/{y}.png";

    @Test
    void tilesAlwaysComeWithTheirCredit() {
        assertThat(parse().tiles().attribution()).contains("OpenStreetMap");
        assertThat(parse("--tiles", TEMPLATE, "--tile-attribution", "Ours").tiles())
                .isEqualTo(new Tiles(TEMPLATE, "Ours"));
        assertThat(parse("--no-tiles").tiles()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "--tiles " + TEMPLATE + ", needs --tile-attribution",
        "--tiles https://tiles.example/, with {z}",
        "--no-tiles --tiles " + TEMPLATE + ", contradict"
    })
    void unusableTilesAreExplained(String arguments, String message) {
        assertThatThrownBy(parse(arguments.split(" ", -1))::tiles)
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void portMustExist() {
        assertThat(parse("--port", "65535").port()).isEqualTo(65_535);
        assertThatThrownBy(parse("--port", "65536")::port).isInstanceOf(UsageException.class);
    }

    private static BoardOptions parse(String... arguments) {
        return CommandLine.populateCommand(new BoardOptions(), arguments);
    }
}
