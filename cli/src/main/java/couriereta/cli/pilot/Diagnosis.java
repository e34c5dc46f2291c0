package couriereta.cli.pilot;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.check.Assessment;
import couriereta.check.AssessmentText;
import couriereta.check.Check;
import couriereta.check.Finding;
import couriereta.cli.live.LivePipeline;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.ScratchFolder;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** When under half of the fixes reach a delivery, it runs {@code check} on the latest records and the open orders. */
final class Diagnosis implements LivePipeline.Observer {
    /** Fewer say little, unless they are all that has come for a while. */
    private static final int ENOUGH_FIXES = 50;

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration BETWEEN_CHECKS = Duration.ofMinutes(10);
    private static final int MOST_FIXES = 100_000;

    private final RecentRecords records = new RecentRecords();
    private final Settings settings;
    private final Supplier<Collection<Delivery>> openOrders;
    private final Consumer<String> terminal;
    private IngestReport fixes = IngestReport.NONE;
    private @Nullable Instant countingSince;
    private Instant nextCheck = Instant.MIN;
    private @Nullable List<String> lastProblems;

    Diagnosis(Settings settings, Supplier<Collection<Delivery>> openOrders, Consumer<String> terminal) {
        this.settings = settings;
        this.openOrders = openOrders;
        this.terminal = terminal;
    }

    @Override
    public void ingesting(KafkaEvent event) {
        records.add(event);
    }

    @Override
    public synchronized void ingested(IngestHandler.Report report) {
        fixes = fixes.plus(report.fixes().withoutDelays());
    }

    /** From one thread. It tells of the same problems only once. */
    void review(Instant now) {
        IngestReport counted = takeIfEnough(now);
        long judged = counted.fixes() - counted.duplicate();
        long useful = counted.accepted() - counted.unmatched();
        if (2 * useful >= judged || now.isBefore(nextCheck)) {
            return;
        }
        nextCheck = now.plus(BETWEEN_CHECKS);
        Assessment assessment = assess();
        List<String> problems = assessment.findings().stream()
                .filter(Finding::fatal)
                .map(Finding::kind)
                .toList();
        if (!problems.equals(lastProblems)) {
            lastProblems = problems;
            StringWriter text = new StringWriter();
            PrintWriter out = new PrintWriter(text);
            out.printf(
                    Locale.ROOT,
                    "Only %,d of the last %,d fixes were accepted for a known delivery. This is what `check` makes of them:%n%n",
                    useful,
                    judged);
            new AssessmentText(assessment, out).print();
            terminal.accept(text.toString());
        }
    }

    private synchronized IngestReport takeIfEnough(Instant now) {
        if (fixes.fixes() == 0) {
            return IngestReport.NONE;
        }
        if (countingSince == null) {
            countingSince = now;
        }
        if (fixes.fixes() < ENOUGH_FIXES && now.isBefore(countingSince.plus(LONGEST_WAIT))) {
            return IngestReport.NONE;
        }
        IngestReport counted = fixes;
        fixes = IngestReport.NONE;
        countingSince = null;
        return counted;
    }

    private Assessment assess() {
        List<DeliverySpan> orders = openOrders.get().stream()
                .map(order -> new DeliverySpan(order, null, null))
                .toList();
        try (ScratchFolder scratch = new ScratchFolder()) {
            Path dump = scratch.resolve("records.jsonl");
            records.writeTo(dump);
            try (EventsFile events = EventsFile.open(dump, FixDecoder.of(settings))) {
                return Check.run(events, orders, settings, MOST_FIXES);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
