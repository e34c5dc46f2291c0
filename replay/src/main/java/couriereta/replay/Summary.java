package couriereta.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import couriereta.check.Assessment;
import couriereta.check.AssessmentText;
import couriereta.text.Ids;
import couriereta.warnings.ShiftFigures;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report, for a person at a terminal. */
record Summary(
        Report report, List<Standing> standings, @Nullable Assessment assessment) {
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
        printShifts(out);
        printWorst(out);
        printFindings(out);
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
                String.format(
                        Locale.ROOT,
                        "%,d late, %,d unmatched, %,d from the wrong courier",
                        report.late(),
                        report.unmatched(),
                        report.wrongCourier()));
        count(out, "duplicate", outcomes.duplicate(), "");
        count(out, "idle", outcomes.idle(), "");
        count(out, "rejected", outcomes.rejected(), reasons);
        if (outcomes.ignored() > 0) {
            count(out, "ignored", outcomes.ignored(), "");
        }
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
                    "Deliveries  %,d, of which %.1f%% had an ETA and %.1f%% were on time; %,d not judged, for want of an ETA%n",
                    report.deliveries(),
                    100 * requireNonNull(report.withEtaShare()),
                    100 * share,
                    report.noEta());
        }
        if (report.failed() + report.cancelled() + report.unknown() > 0) {
            out.printf(
                    Locale.ROOT,
                    "Left out    %,d failed, %,d cancelled, %,d unknown (no status, and no courier seen near)%n",
                    report.failed(),
                    report.cancelled(),
                    report.unknown());
        }
        if (report.undecided() > 0) {
            out.printf(
                    Locale.ROOT,
                    "Undecided   %,d left the orders table too near the end; a later --until decides them%n",
                    report.undecided());
        }
        if (report.planned() > 0) {
            out.printf(Locale.ROOT, "Planned     %,d more, for a later day or shift%n", report.planned());
        }
        if (report.pickups() > 0) {
            out.printf(
                    Locale.ROOT,
                    "Pickups     %,d, of which %,d were on time%n",
                    report.pickups(),
                    report.pickupsOnTime());
        }
    }

    private void printShifts(PrintWriter out) {
        ShiftFigures shifts = report.shifts();
        if (shifts.count() + shifts.incidents().count() + shifts.escalations().count() == 0) {
            return;
        }
        out.printf(Locale.ROOT, "%nShifts      %,d, with %,d late stops%n", shifts.count(), shifts.lateStops());
        printWarnings(out, "Incidents", shifts.incidents());
        printWarnings(out, "Escalations", shifts.escalations());
    }

    private static void printWarnings(PrintWriter out, String kind, ShiftFigures.Warnings warnings) {
        out.printf(Locale.ROOT, "%-11s %,d", kind, warnings.count());
        if (warnings.perShift() != null) {
            out.printf(Locale.ROOT, " (%.1f a shift)", warnings.perShift());
        }
        if (warnings.count() > 0) {
            out.printf(Locale.ROOT, ": %,d right, %,d wrong", warnings.right(), warnings.wrong());
        }
        if (warnings.medianWarningMinutes() != null) {
            out.printf(Locale.ROOT, "; median warning %.0f min", warnings.medianWarningMinutes());
        }
        if (warnings.caughtShare() != null) {
            out.printf(Locale.ROOT, "; %.0f%% of late stops caught", 100 * warnings.caughtShare());
        }
        out.println();
    }

    private void printWorst(PrintWriter out) {
        List<Standing> worst = standings.stream()
                .filter(standing -> standing.kind() == Standing.Kind.NOT_ON_TIME && !standing.pickup())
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
                    Ids.printable(standing.zone()),
                    standing.state());
        }
    }

    private void printFindings(PrintWriter out) {
        if (assessment == null || assessment.findings().isEmpty()) {
            return;
        }
        if (!assessment.whole()) {
            out.printf(Locale.ROOT, "%nIn the first %,d records:%n", assessment.records());
        }
        new AssessmentText(assessment, out).printFindings();
    }
}
