package couriereta.infra;

import static couriereta.testing.Project.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the manual's context keys, and its examples for cdk.json, to what the stack reads. */
class ContextPageTest {
    private static final String WITH_ORDERS_TOPIC = "docs/how-to/deploy-on-other-sources.md";

    @Test
    void thePageListsEveryKeyAndNoOther() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/reference/context.md"));
        String firstCells = String.join(
                " ", groups("(?m)^\\| (.+?) \\|", page.substring(0, page.indexOf("## Provisioned capacity"))));
        Map<String, Object> existing = exampleIn(WITH_ORDERS_TOPIC);
        existing.put("mistyped", "1");

        assertThat(groups("`([a-z]\\w+)`", firstCells))
                .hasSameElementsAs(Stream.of(existing, Map.of("mode", "sandbox", "mistyped", "1"))
                        .flatMap(ContextPageTest::keysOffered)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/start/tutorial.md", WITH_ORDERS_TOPIC})
    void theExampleIsAccepted(String page) throws IOException {
        assertThat(Deployment.read(exampleIn(page)).name()).isEqualTo("courier-eta-prod");
    }

    /** The refusal of a mistyped key names all that the mode has. */
    private static Stream<String> keysOffered(Map<String, ?> context) {
        String refusal =
                String.valueOf(catchThrowable(() -> Deployment.read(context)).getMessage());
        return groups("\\b([a-z]\\w+)", refusal.substring(refusal.indexOf("There are: ") + "There are: ".length()))
                .stream();
    }

    private static Map<String, Object> exampleIn(String page) throws IOException {
        String lines = groups("(?s)```json\n(\"mode\".*?),\n```", Files.readString(ROOT.resolve(page)))
                .get(0);
        Map<String, Object> context = new ObjectMapper().readValue("{" + lines + "}", new TypeReference<>() {});
        // The reader has made that file in an earlier step.
        context.replace("mapping", "owntracks");
        return context;
    }

    private static List<String> groups(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
