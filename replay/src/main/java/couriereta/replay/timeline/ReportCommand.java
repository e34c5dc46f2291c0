package couriereta.replay.timeline;

import couriereta.replay.archive.ArchiveOptions;
import couriereta.replay.archive.Days;
import couriereta.replay.archive.StoredArchive;
import couriereta.replay.files.ResultFile;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code courier-eta report}. */
@Command(
        name = "report",
        description = "Count the finished deliveries that were on time, from the timeline.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta report --from out --by zone",
            "  courier-eta report --stage prod --since 2026-03-01 --until 2026-03-31 \\",
            "    --client Bakery --by day --report bakery.html"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReportCommand implements Callable<Integer> {
    @Mixin
    private ArchiveOptions source;

    @Mixin
    private Days days;

    @Option(
            names = "--by",
            paramLabel = "WHAT",
            defaultValue = "client",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private OnTimeReport.Grouping by;

    @Option(
            names = "--client",
            paramLabel = "NAME",
            description = "Only this client's, so that the result can be sent to them.")
    private @Nullable String client;

    @Option(
            names = "--notice",
            paramLabel = "MINUTES",
            description =
                    "A flag was in time if it went up more than this before the promise (default: ${DEFAULT-VALUE}).")
    private int noticeMinutes;

    @Option(names = "--csv", description = "Print CSV instead of a table.")
    private boolean csv;

    @Option(names = "--json", description = "Print JSON instead of a table.")
    private boolean json;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write a self-contained page, with plots.")
    private @Nullable Path page;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (csv && json) {
            throw new UsageException("give --csv or --json, not both");
        }
        if (noticeMinutes < 0) {
            throw new UsageException("--notice must be 0 minutes or more");
        }
        ResultFile pageFile = page == null ? null : new ResultFile(page, source.inputs(), "--report");
        try (StoredArchive archive = source.open();
                Timeline timeline = new Timeline(archive)) {
            NavigableSet<LocalDate> asked = days.in(archive);
            OnTimeReport report = OnTimeReport.of(timeline, asked.first(), asked.last(), client, noticeMinutes, by);
            if (pageFile != null) {
                pageFile.write(ReportPage.of(report));
            }
            print(report, spec.commandLine().getOut());
        }
        return 0;
    }

    private void print(OnTimeReport report, PrintWriter out) throws IOException {
        if (json) {
            Output.json(report, out);
        } else if (csv) {
            out.append(ReportCsv.of(report)).flush();
        } else {
            List<String> lines = new ArrayList<>();
            lines.add((report.lines().isEmpty() ? "No delivery finished " : "Finished ")
                    + report.period()
                    + (client == null ? "" : ", for " + client));
            for (ReportTable table : ReportTable.allOf(report)) {
                lines.add("");
                lines.addAll(table.lines());
            }
            Output.lines(lines, out);
        }
    }
}
