package couriereta.cli.live;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.events.Digest;
import couriereta.lambda.events.IncidentNotice;
import couriereta.lambda.telemetry.Metric;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What the terminal is told: after each run of watch, the fixes since the last line, the outcomes so far and the ETAs' error; incidents; and any warning or failure. */
public final class Commentary implements LivePipeline.Observer {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

    /** Between two runs of watch. A table may have thousands of bad rows. */
    private static final int MOST_WARNINGS = 5;

    /** Of a log line's fields, those that every line has. */
    private static final List<String> HEADING =
            List.of("timestamp", "level", "message", "function", "requestId", Metric.STAGE);

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Clock clock;
    private final Consumer<String> terminal;
    private IngestReport fixes = IngestReport.NONE;
    private final List<IncidentNotice> incidents = new ArrayList<>();
    private final OutcomeTally outcomes = new OutcomeTally();
    private final AccuracyTally accuracy = new AccuracyTally();
    private final Set<String> toldSinceWatch = new HashSet<>();
    private int warningsSinceWatch;

    Commentary(Clock clock, Consumer<String> terminal) {
        this.clock = clock;
        this.terminal = terminal;
    }

    @Override
    public synchronized void ingested(IngestHandler.Report report) {
        fixes = fixes.plus(report.fixes());
        report.fixes().faults().bugs().stream().distinct().forEach(bug -> say("internal error: " + bug));
    }

    @Override
    public synchronized void watched(Map<String, Long> counts) {
        say(counts.get(Metric.AT_RISK.metricName()) + " at risk; " + describe(fixes));
        if (!outcomes.isEmpty()) {
            say("finished so far: " + outcomes.describe());
        }
        Optional.ofNullable(accuracy.describe(clock.instant())).ifPresent(this::say);
        fixes = IngestReport.NONE;
        toldSinceWatch.clear();
        warningsSinceWatch = 0;
    }

    @Override
    public synchronized void behind() {
        say("the board is behind: fixes are waiting in the topic");
        toldSinceWatch.clear();
    }

    /** Takes any event of the bus. */
    synchronized void heard(String event) {
        JsonNode json = parse(event);
        Optional.ofNullable(IncidentNotice.of(json)).ifPresent(incidents::add);
        outcomes.add(json);
    }

    /** Only warnings are told, such as that of an order which cannot be read. */
    @Override
    public synchronized void logged(String line) {
        JsonNode json = parse(line);
        accuracy.add(json, clock.instant());
        if (json.path("level").asText().equals("WARN") && warningsSinceWatch < MOST_WARNINGS) {
            String fields = json.propertyStream()
                    .filter(field -> !HEADING.contains(field.getKey()))
                    .sorted(Map.Entry.comparingByKey())
                    .map(field ->
                            "; " + field.getKey() + ": " + field.getValue().asText())
                    .collect(joining());
            if (sayOnce(
                    json.path("function").asText() + ": " + json.path("message").asText() + fields)) {
                warningsSinceWatch++;
            }
        }
    }

    private static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The incidents since the last call, as Slack would get them, and those that have closed. */
    synchronized void tellEscalations() {
        Digest.of(incidents).forEach(this::say);
        incidents.clear();
    }

    /** Retries of one failure get one line between two runs of watch. */
    @Override
    public synchronized void failed(String function, RuntimeException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason = failure instanceof UsageException
                ? failure.getMessage()
                : failure + (failure.getCause() == null ? "" : ", because of " + root);
        sayOnce(function + " failed and will try again: " + reason);
    }

    private boolean sayOnce(String line) {
        boolean isNew = toldSinceWatch.add(line);
        if (isNew) {
            say(Ids.printable(line));
        }
        return isNew;
    }

    private static String describe(IngestReport fixes) {
        if (fixes.fixes() + fixes.ignored() == 0) {
            return "no new fixes";
        }
        String unmatched = fixes.unmatched() == 0 ? "" : " (" + fixes.unmatched() + " for an unknown delivery)";
        String reasons = fixes.rejectedByReason().entrySet().stream()
                .sorted(Map.Entry.comparingByValue((a, b) -> Long.compare(b, a)))
                .limit(3)
                .map(reason -> reason.getValue() + " " + reason.getKey().label())
                .collect(joining(", ", " (", fixes.rejectedByReason().size() > 3 ? ", ...)" : ")"));
        return "fixes: %d accepted%s, %d duplicate, %d idle, %d rejected%s%s"
                .formatted(
                        fixes.accepted(),
                        unmatched,
                        fixes.duplicate(),
                        fixes.idle(),
                        fixes.rejected(),
                        fixes.rejected() == 0 ? "" : reasons,
                        fixes.ignored() == 0 ? "" : ", " + fixes.ignored() + " ignored");
    }

    /** After the time of day. */
    public synchronized void say(String line) {
        terminal.accept(TIME.format(LocalTime.now(clock)) + "  " + line);
    }
}
