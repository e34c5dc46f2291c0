package couriereta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.fix.Reason;
import couriereta.lambda.firehose.HistoryColumn;
import couriereta.lambda.firehose.TimelineColumn;
import couriereta.settings.Setting;
import couriereta.text.Labelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the reference pages in step with the definitions that they describe. */
class DocsTest {
    private static final Path ROOT = Path.of(System.getProperty("project.root"));

    @ParameterizedTest
    @EnumSource
    void everySettingIsListedWithItsDefault(Setting setting) {
        String byDefault = setting.defaultValue().isEmpty() ? " " : " `" + setting.defaultValue() + "` ";

        assertThat(ROOT.resolve("docs/settings.md"))
                .content(UTF_8)
                .contains("| `" + setting.variable() + "` |" + byDefault + "|");
    }

    @Test
    void everyReasonAndArchiveColumnIsDescribed() {
        assertThat(ROOT.resolve("docs/input.md")).content(UTF_8).contains(quoted(Reason.values()));
        assertThat(ROOT.resolve("docs/tables.md"))
                .content(UTF_8)
                .contains(quoted(HistoryColumn.values()))
                .contains(quoted(TimelineColumn.values()));
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(
                            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")),
                            docs.filter(path -> path.toString().endsWith(".md")))
                    .toList()) {
                Pattern.compile("]\\(([^:)#]+)[)#]")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                                .as("link in %s", page)
                                .exists());
            }
        }
    }

    private static List<String> quoted(Labelled[] values) {
        return Stream.of(values).map(value -> "`" + value.label() + "`").toList();
    }
}
