package couriereta.check;

import static java.util.stream.Collectors.joining;

import couriereta.text.Numbers;
import java.io.PrintWriter;
import java.util.Locale;
import org.apache.commons.text.WordUtils;

/** An {@link Assessment}, for a person at a terminal. */
public record AssessmentText(Assessment assessment, PrintWriter out) {
    private static final int REJECTIONS_SHOWN = 3;
    private static final int WIDTH = 100;
    private static final String INDENT = " ".repeat(11);

    public void print() {
        out.printf(
                Locale.ROOT,
                "Read %s%,d records: %,d fixes from %,d couriers%n%n",
                assessment.whole() ? "" : "the first ",
                assessment.records(),
                assessment.fixes(),
                assessment.couriers());
        String schemas = assessment.schemas().entrySet().stream()
                .map(schema -> schema.getKey() + " " + percent((double) schema.getValue() / assessment.fixes()))
                .collect(joining(", "));
        line("Schema", schemas.isEmpty() ? "none matches" : schemas);
        line(
                "Fixes",
                percent(assessment.acceptedShare()) + " accepted, " + percent(assessment.duplicateShare())
                        + " duplicate, " + percent(assessment.idleShare()) + " idle, "
                        + percent(assessment.rejectedShare()) + " rejected");
        if (assessment.ignored() > 0) {
            line("Ignored", String.format(Locale.ROOT, "%,d messages that are no fixes", assessment.ignored()));
        }
        assessment.rejections().stream().limit(REJECTIONS_SHOWN).forEach(rejected -> {
            line("Rejected", rejected.count() + " " + rejected.reason() + ", such as: " + rejected.example());
            line("", "Cure: " + rejected.cure());
        });
        Double interval = assessment.fixIntervalSeconds();
        line("Interval", interval == null ? "unknown" : Numbers.brief(interval) + " s between a courier's fixes");
        Double offset = assessment.clockOffsetSeconds();
        line(
                "Clocks",
                offset == null
                        ? "unknown: that takes fixes that can be read, in a dump with receipt times"
                        : Numbers.fixed(Math.abs(offset), 1) + " s " + (offset > 0 ? "ahead of" : "behind")
                                + " receipt, for the median courier");
        Double etaShare = assessment.etaShare();
        line(
                "ETAs",
                etaShare == null
                        ? assessment.plannedStops() == 0 ? "no stop is open" : "no stop is under way"
                        : percent(etaShare) + " of " + assessment.openStops() + " open stops would have one");
        Double visitShare = assessment.visitShare();
        line(
                "Visits",
                visitShare == null
                        ? "unknown: that takes orders which close one by one during the events"
                        : "seen at " + percent(visitShare) + " of " + assessment.closedOrders() + " closed orders");
        if (assessment.plannedStops() > 0) {
            line("Planned", assessment.plannedStops() + " stops are for a later day or shift, and need no ETA yet");
        }
        printFindings();
        out.printf("%n%s%n", assessment.wouldWork() ? "This fleet would work." : "This fleet would not work as it is.");
        if (assessment.draftMapping() != null) {
            out.println();
            out.print(assessment.draftMapping());
        }
    }

    /** After a blank line, if there are any. */
    public void printFindings() {
        if (!assessment.findings().isEmpty()) {
            out.println();
        }
        assessment.findings().forEach(finding -> line(finding.fatal() ? "Problem" : "Note", finding.message()));
    }

    private void line(String label, String text) {
        out.printf(
                "%-10s %s%n",
                label, WordUtils.wrap(text, WIDTH - INDENT.length(), System.lineSeparator() + INDENT, false));
    }

    private static String percent(double share) {
        return Numbers.fixed(100 * share, 1) + "%";
    }
}
