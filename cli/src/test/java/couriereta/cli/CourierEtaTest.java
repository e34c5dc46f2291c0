package couriereta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "replay FILE --deliveries GOOD --out FILE.out",
                "replay e --deliveries FILE --out FILE.out",
                "replay e --deliveries GOOD --out FILE.out --mapping FILE",
                "replay e --deliveries GOOD --out FILE.out --calibration FILE",
                "invoke ingest FILE"
            })
    void deeplyNestedFileGetsOneLine(String arguments, @TempDir Path folder) throws IOException {
        Path deep = Files.writeString(folder.resolve("deep"), "[".repeat(5000) + "]".repeat(5000));
        Path good = Files.writeString(
                folder.resolve("good"), "delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b\n");

        assertThat(run(Stream.of(arguments.split(" "))
                        .map(word -> word.replace("FILE", deep.toString()).replace("GOOD", good.toString()))
                        .toArray(String[]::new)))
                .isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(deep.toString());
    }

    private int run(String... arguments) {
        return CourierEta.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }
}
