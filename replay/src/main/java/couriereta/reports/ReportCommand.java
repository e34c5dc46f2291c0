package couriereta.reports;

import couriereta.archive.ArchiveOptions;
import couriereta.archive.DayOptions;
import couriereta.archive.StoredArchive;
import couriereta.lambda.firehose.TimelineSql;
import couriereta.recording.ResultFile;
import couriereta.settings.UsageException;
import couriereta.text.Numbers;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code courier-eta report}. */
@Command(
        name = "report",
        description = "Count the finished deliveries that were on time, from the timeline.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta report --from out --by zone",
            "  courier-eta report --stage prod --since 2026-03-01 --until 2026-03-31 \\",
            "    --client Bakery --by day --grace 5 --target 95 --report bakery.html",
            "  courier-eta report --from out --client Bakery --ledger --csv"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReportCommand implements Callable<Integer> {
    @Mixin
    private ArchiveOptions source;

    @Mixin
    private DayOptions days;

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

    @Option(
            names = "--grace",
            paramLabel = "MINUTES",
            description = "A stop that was late by no more than this counts as on time (default: ${DEFAULT-VALUE}).")
    private int graceMinutes;

    @Option(
            names = "--target",
            paramLabel = "PERCENT",
            converter = Percent.class,
            description = "Say of each line and of the total whether this share, such as 95, was on time.")
    private @Nullable BigDecimal targetPercent;

    @Option(names = "--ledger", description = "Print a line for each delivery instead of one for each group.")
    private boolean ledger;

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
        ReportTerms terms = new ReportTerms(client, noticeMinutes, graceMinutes, targetPercent);
        ResultFile pageFile = page == null ? null : new ResultFile(page, source.inputs(), "--report");
        try (StoredArchive archive = source.open();
                Timeline timeline = new Timeline(archive)) {
            NavigableSet<LocalDate> stored = days.around(TimelineSql.MARGIN_DAYS, archive);
            FinishedStops.create(timeline, stored, days::includes, terms);
            OnTimeReport report = OnTimeReport.of(
                    timeline, stored.stream().filter(days::includes).toList(), terms, by);
            if (report == null) {
                throw days.notIn(archive);
            }
            if (pageFile != null) {
                pageFile.write(ReportPage.of(report, timeline));
            }
            if (ledger) {
                printLedger(report, timeline);
            } else {
                print(report, spec.commandLine().getOut());
            }
        }
        return 0;
    }

    private void print(OnTimeReport report, PrintWriter out) throws IOException {
        if (json) {
            ReportPrinter.json(report, out);
        } else if (csv) {
            ReportCsv.print(report, out);
            printTargetBesideCsv(report);
        } else {
            List<String> lines = new ArrayList<>(report.heading());
            for (ReportTable table : ReportTable.allOf(report)) {
                lines.add("");
                lines.addAll(table.lines());
            }
            ReportPrinter.lines(lines, out);
        }
    }

    private void printLedger(OnTimeReport report, Timeline timeline) throws IOException {
        Ledger stops = new Ledger(timeline, report, spec.commandLine().getOut());
        if (json) {
            stops.printJson();
        } else if (csv) {
            stops.printCsv();
            printTargetBesideCsv(report);
        } else {
            stops.printTable();
        }
    }

    /** A line for the total would be summed with the others. */
    private void printTargetBesideCsv(OnTimeReport report) {
        String note = report.targetNote();
        if (note != null) {
            ReportPrinter.lines(List.of(note), spec.commandLine().getErr());
        }
    }

    static final class Percent implements ITypeConverter<BigDecimal> {
        @Override
        public BigDecimal convert(String text) {
            BigDecimal percent = Numbers.parse(text.replaceFirst("%$", "").strip());
            if (percent == null) {
                throw new TypeConversionException("\"" + text + "\" is not a percentage; write it like 95 or 99.5");
            }
            return percent;
        }
    }
}
