package couriereta.reports;

import couriereta.archive.ArchiveOptions;
import couriereta.archive.DayOptions;
import couriereta.archive.StoredArchive;
import couriereta.lambda.firehose.TimelineSql;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code courier-eta explain}. */
@Command(
        name = "explain",
        description = "Tell one delivery's story from the timeline: its ETAs, warnings, silences and outcome.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta explain DEL-1001 --from out",
            "  courier-eta explain DEL-1001 --stage prod --until 2026-03-10 --json"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DELIVERY", description = "Its id. If that was used on several days, the latest is told.")
    private String deliveryId;

    @Mixin
    private ArchiveOptions source;

    @Mixin
    private DayOptions days;

    @Option(names = "--json", description = "Print the same as JSON.")
    private boolean json;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        try (StoredArchive archive = source.open();
                Timeline timeline = new Timeline(archive)) {
            Explanation explanation = find(timeline, days.in(archive));
            if (json) {
                ReportPrinter.json(explanation, spec.commandLine().getOut());
            } else {
                ReportPrinter.lines(explanation.lines(), spec.commandLine().getOut());
            }
        }
        return 0;
    }

    /** Newest day first: most questions are about this week, and each day is a download. */
    private Explanation find(Timeline timeline, NavigableSet<LocalDate> asked) {
        String id = deliveryId.strip();
        for (LocalDate day : asked.descendingSet()) {
            timeline.load(day, day);
            List<String> spellings = timeline.query(
                    "SELECT DISTINCT delivery_id FROM events WHERE lower(delivery_id) IN (lower(?), lower(?), lower(?))",
                    row -> row.getString(1),
                    id,
                    Ids.fold(id),
                    id + ".0");
            Optional<String> found = spellings.contains(id)
                    ? Optional.of(id)
                    : spellings.stream().filter(other -> Ids.same(other, id)).findFirst();
            if (found.isPresent()) {
                timeline.load(day.minusDays(TimelineSql.MARGIN_DAYS), day.plusDays(TimelineSql.MARGIN_DAYS));
                return Explanation.of(DeliveryEvents.allOf(found.get(), timeline), day);
            }
        }
        throw new UsageException("the timeline has nothing on %s from %s to %s; a planned stop has no events yet"
                .formatted(id, asked.first(), asked.last()));
    }
}
