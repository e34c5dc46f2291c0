package couriereta.replay;

import static java.util.stream.Collectors.joining;

import couriereta.fix.Reason;
import couriereta.settings.Setting;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The report, for a person at a terminal. */
record Summary(Report report, List<Standing> standings) {
    private static final int WORST_SHOWN = 5;

    void print(PrintWriter out, Duration took) {
        if (report.records() == 0) {
            out.println("The events file holds no records.");
            return;
        }
        out.printf(
                Locale.ROOT,
                "Replayed %,d records, %s to %s, in %.1f s%n%n",
                report.records(),
                report.start(),
                report.end(),
                took.toMillis() / 1000.0);
        printOutcomes(out);
        printFigures(out);
        printWorst(out);
        printHints(out);
    }

    private void printOutcomes(PrintWriter out) {
        Report.Outcomes outcomes = report.outcomes();
        String reasons = report.rejectedByReason().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(reason -> String.format(Locale.ROOT, "%,d %s", reason.getValue(), reason.getKey()))
                .collect(joining(", "));
        count(
                out,
                "accepted",
                outcomes.accepted(),
                String.format(Locale.ROOT, "%,d late, %,d unmatched", report.late(), report.unmatched()));
        count(out, "duplicate", outcomes.duplicate(), "");
        count(out, "idle", outcomes.idle(), "");
        count(out, "rejected", outcomes.rejected(), reasons);
        count(out, "empty", outcomes.empty(), "");
        out.println();
    }

    private static void count(PrintWriter out, String outcome, long count, String note) {
        out.println(String.format(Locale.ROOT, "  %-9s %,11d   %s", outcome, count, note)
                .stripTrailing());
    }

    private void printFigures(PrintWriter out) {
        Report.Delays delays = report.delaySeconds();
        if (delays != null) {
            out.printf(
                    Locale.ROOT,
                    "Delay       median %.1f s, p99 %.1f s; a watermark of %d s would cover 99%%%n",
                    delays.p50(),
                    delays.p99(),
                    report.watermarkSecondsForP99());
        }
        out.printf(
                Locale.ROOT,
                "DynamoDB    %,.0f write units (%.2f a record), %,.0f read units%n",
                report.writeUnits(),
                report.writeUnits() / report.records(),
                report.readUnits());
        Double share = report.onTimeShare();
        if (share != null) {
            out.printf(
                    Locale.ROOT,
                    "Deliveries  %,d, of which %.1f%% on time; %,d open with no ETA%n",
                    report.deliveries(),
                    100 * share,
                    report.noEta());
        }
    }

    private void printWorst(PrintWriter out) {
        List<Standing> worst = standings.stream()
                .filter(standing -> standing.outcome() == Standing.Outcome.NOT_ON_TIME)
                .limit(WORST_SHOWN)
                .toList();
        if (!worst.isEmpty()) {
            out.printf("%nWorst deliveries%n");
        }
        for (Standing standing : worst) {
            out.printf(
                    Locale.ROOT,
                    "  %6.1f min over  %-14s %-20s %s%n",
                    standing.minutesOver(),
                    standing.deliveryId(),
                    standing.zone().replaceAll("\\p{Cc}", " "),
                    standing.state());
        }
    }

    /** The ways in which a first replay of one's own files comes to nothing. */
    private void printHints(PrintWriter out) {
        if (2 * report.rejectedByReason().getOrDefault(Reason.OUTSIDE_AREA.label(), 0L) > report.records()) {
            out.printf(
                    "%nMost fixes lie outside the service area. Set %s to your boxes, or to world.%n",
                    Setting.SERVICE_AREA.variable());
        }
        if (2 * (report.late() + report.rejectedByReason().getOrDefault(Reason.TOO_OLD.label(), 0L))
                > report.records()) {
            out.printf(
                    "%nMost fixes count as late or too old. Bare fixes must be in order of arrival: sort them by time.%n");
        }
        if (2 * report.unmatched() > report.outcomes().accepted()) {
            out.printf("%nMost accepted fixes name no active delivery. Compare the ids and times of the two files.%n");
        }
    }
}
