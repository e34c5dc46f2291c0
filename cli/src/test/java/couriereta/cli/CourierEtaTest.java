package couriereta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CourierEtaTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    static Set<String> commands() {
        return CourierEta.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandsHelpHasAnExampleOfIt(String command) {
        assertThat(run(command, "--help")).isZero();
        assertThat(out.toString()).containsSubsequence("Example", "courier-eta " + command);
    }

    @Test
    void withoutACommandItListsThem() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains(commands());
    }

    @ParameterizedTest
    @CsvSource({
        "replai,                                           replay",
        "replay e,                                         --deliveries",
        "replay e --deliveries absent.csv --out o,         cannot read absent.csv",
        "replay e --deliveries d --out o --window 301,     --window",
        "replay e --deliveries d --out o --until teatime,  teatime",
        "replay e --deliveries d --out o --calibration no, ETA_CALIBRATION",
        "invoke digest e,                                  digest",
        "invoke watch absent.json,                         cannot read absent.json",
    })
    void whatTheUserCanMendExitsTwoWithItsCause(String arguments, String cause) {
        assertThat(run(arguments.split(" "))).isEqualTo(2);
        assertThat(err.toString()).startsWith("courier-eta: ").contains(cause).doesNotContain("\tat ");
    }

    private int run(String... arguments) {
        return CourierEta.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }
}
