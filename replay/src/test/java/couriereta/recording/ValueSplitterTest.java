package couriereta.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.recording.ValueSplitter.Value;
import couriereta.settings.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueSplitterTest {
    private static final String A = "{\"a\":\"}\\\"]\"}";
    private static final String B = "{\"b\":[1,{\"c\":NaN}]}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A\nB\n",
                "A\nB",
                "A\r\n\r\nB\r\n",
                "A\rB\r",
                "\u00EF\u00BB\u00BFA\n\u00EF\u00BB\u00BFB",
                "  A  \n\t\n B",
                "AB",
                "A,\nB,\n",
                "[A,B]",
                "[A,B]\n\n",
                "[\n  A,\n  B\n]\n",
                "[A,\nB]",
                "[A\n,B\n]",
                "[A,B,]",
                "// exported\n[A,B]",
                "```json\nA\nB\n```",
                "[\n  A\n]\n[\n  B\n]"
            })
    void layoutDoesNotChangeTheValues(String layout) throws IOException {
        assertThat(split(layout.replace("B", B).replaceFirst("A", "@").replace("@", A)))
                .containsExactly(A, B);
    }

    @Test
    void prettyPrintedValuesStayWhole() throws IOException {
        String pretty = "{\n  \"a\": [\n    1,\n    {\n      \"b\": 2\n    }\n  ]\n}";
        String flat = "{\n\"a\": 1\n}";

        assertThat(split(pretty + "\n" + flat + "\n" + pretty)).containsExactly(pretty, flat, pretty);
    }

    @Test
    void aLineCutOffAnywhereLeavesItsNeighboursAlone() throws IOException {
        for (int length = 1; length < B.length(); length++) {
            String cut = B.substring(0, length);
            assertThat(split(cut + "\n" + A + "\n" + cut + "\n" + A + "\n" + cut))
                    .containsExactly(cut, A, cut, A, cut);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"not, json]", "42", "\"text\"", "{\"a\":1} and more", "\u00FF\u0001", "[1,2", "[{},{}]", "]"})
    void anyOtherLineIsOneValue(String line) throws IOException {
        assertThat(split(line + "\n" + A + "\n" + line + "\n" + B)).containsExactly(line, A, line, B);
    }

    @Test
    void aDamagedLineOfAnArrayCostsOnlyItself() throws IOException {
        for (int length = 1; length < B.length(); length++) {
            String cut = B.substring(0, length);

            assertThat(split("[\n  " + A + ",\n  " + cut + "\n  " + A + ",\n  " + B + "\n]"))
                    .containsExactly(A, cut, A, B);
        }
    }

    @Test
    void aDamagedPrettyPrintedValueIsOneValue() throws IOException {
        String damaged = "{\n  \"a\": [\n    {\n      \"b\": 2\n    }\n  ]\n  \"c\": 3\n}";
        String indented = damaged.replace("\n", "\n  ");

        assertThat(split(A + "\n" + damaged + "\n" + B)).containsExactly(A, damaged, B);
        assertThat(split("[\n  " + indented + ",\n  " + B + "\n]")).containsExactly(indented, B);
        assertThat(split("[" + damaged + ", " + B + "]")).containsExactly(damaged, B);
    }

    @Test
    void aOneLineArrayMayHoldAnyValueAndBeCutOff() throws IOException {
        assertThat(split("[" + A + ",42,null,\"x,]\",-1.5e3," + B + ",{\"a\":"))
                .containsExactly(A, "42", "null", "\"x,]\"", "-1.5e3", B, "{\"a\":");
    }

    @Test
    void damageThatWouldHideTheRestOfItsLineIsRefused() {
        for (String line : List.of("[" + A + ",{\"a\" 1}," + B + "]", A + "{\"a\" 1}" + B)) {
            assertThatThrownBy(() -> split("\n" + line))
                    .isInstanceOf(UsageException.class)
                    .hasMessageStartingWith("events, line 2: one of this line's records is not JSON");
        }
    }

    @Test
    void textOutsideAsciiIsReadAsUtf8() throws IOException {
        String file = new String("{\"zone\":\"Chamberí\"}".getBytes(UTF_8), ISO_8859_1);

        assertThat(values(file).get(0).json().path("zone").asText()).isEqualTo("Chamberí");
    }

    @Test
    void aRegistryPrefixMayHoldALineBreak() throws IOException {
        String prefixed = "\0\0\0\0\n" + A;

        assertThat(split(prefixed + "\n" + B)).containsExactly(prefixed, B);
    }

    @Test
    void aOneLineArrayPastTheCapIsStreamed() throws IOException {
        assertThat(split("[" + (B + "," + " ".repeat(1000)).repeat(20_000) + A + "]"))
                .hasSize(20_001)
                .endsWith(B, A);
    }

    @Test
    void depthIsNoObstacleAndSizeIsCapped() throws IOException {
        String deep = "[".repeat(100_000) + "]".repeat(100_000);
        String huge = "{\"a\":\"" + "x".repeat(ValueSplitter.MAX_VALUE_BYTES) + "\"}";

        assertThat(split(deep + "\n" + huge + "\n" + A))
                .map(String::length)
                .containsExactly(deep.length(), ValueSplitter.MAX_VALUE_BYTES, A.length());
    }

    @Test
    void valuesKnowTheirFirstLine() throws IOException {
        assertThat(values("\r\n{\r\n \"a\":1\r\n}\r\n\r\n{}")).map(Value::line).containsExactly(2L, 6L);
    }

    private static List<String> split(String file) throws IOException {
        return values(file).stream()
                .map(value -> new String(value.bytes(), ISO_8859_1))
                .toList();
    }

    private static List<Value> values(String file) throws IOException {
        ValueSplitter splitter = new ValueSplitter(
                new InputFile(Path.of("events")), new ByteArrayInputStream(file.getBytes(ISO_8859_1)));
        List<Value> values = new ArrayList<>();
        for (Value value = splitter.next(); value != null; value = splitter.next()) {
            values.add(value);
        }
        return values;
    }
}
