package couriereta.manual;

import static couriereta.testing.Project.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.RiskCause;
import couriereta.fix.Reason;
import couriereta.lambda.firehose.HistoryColumn;
import couriereta.lambda.firehose.TimelineColumn;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.settings.Setting;
import couriereta.text.Labelled;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the reference pages in step with the definitions that they describe. */
class DocsTest {
    @Test
    void everySettingIsListedWithItsDefaultAndNoOther() {
        assertThat(Page.at("docs/reference/settings.md").find("(?m)^\\| (`ETA_\\w+` \\|[^|]*)\\|"))
                .map(String::strip)
                .containsExactlyInAnyOrderElementsOf(Stream.of(Setting.values())
                        .map(setting -> "`%s` |%s"
                                .formatted(
                                        setting.variable(),
                                        setting.defaultValue().isEmpty() ? "" : " `" + setting.defaultValue() + "`"))
                        .toList());
    }

    @Test
    void noPageNamesASettingThatDoesNotExist() {
        List<String> variables =
                Stream.of(Setting.values()).map(Setting::variable).toList();

        assertThat(Page.manual())
                .allSatisfy(page -> assertThat(page.find("\\b(ETA_[A-Z_]+)")).isSubsetOf(variables));
    }

    @Test
    void everyReasonCauseAndColumnIsDescribed() {
        assertThat(ROOT.resolve("docs/reference/fixes.md")).content(UTF_8).contains(quoted(Reason.values()));
        assertThat(ROOT.resolve("docs/reference/events.md")).content(UTF_8).contains(quoted(RiskCause.values()));
        assertThat(Page.at("docs/reference/orders.md").find("`(\\w+)`")).containsAll(DeliveryMapping.ALL);
        assertThat(ROOT.resolve("docs/reference/tables.md"))
                .content(UTF_8)
                .contains(quoted(HistoryColumn.values()))
                .contains(quoted(TimelineColumn.values()));
    }

    private static List<String> quoted(Labelled[] values) {
        return Stream.of(values).map(value -> "`" + value.label() + "`").toList();
    }
}
