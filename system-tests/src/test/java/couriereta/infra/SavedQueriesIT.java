package couriereta.infra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.cli.AllCommands;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.local.LocalArchive;
import couriereta.reports.TimelineRows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedQueriesIT {
    private static final List<String> FIGURES = List.of(
            "count",
            "on_time",
            "late",
            "unconfirmed",
            "failed",
            "cancelled",
            "unknown",
            "promise_moved",
            "on_time_first_promise");

    @ParameterizedTest
    @ValueSource(strings = {"2026-05-05", "2026-05-06"})
    void onTimeByClientCountsAsTheReportDoes(LocalDate since, @TempDir Path folder) throws IOException {
        LocalArchive archive = TimelineRows.ofEveryEnding().writeTo(folder);
        JsonNode report =
                Synthesized.JSON.readTree(AllCommands.run("report", "--from", folder, "--since", since, "--json")
                        .out());
        String query = SavedQuery.named(
                "on-time-by-client", ParquetTable.TIMELINE, since.plusDays(30).toString());

        assertThat(archive.timeline().query(query).stream().map(Object::toString))
                .isNotEmpty()
                .containsExactlyElementsOf(report.get("lines")
                        .valueStream()
                        .map(line -> Stream.concat(
                                        Stream.of(line.get("name")),
                                        FIGURES.stream().map(line.get("deliveries")::get))
                                .map(JsonNode::asText)
                                .toList()
                                .toString())
                        .toList());
    }
}
