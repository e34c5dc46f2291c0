package couriereta.reports;

import static couriereta.reports.ReportTable.percent;
import static couriereta.reports.ReportTable.whole;

import couriereta.recording.HtmlTemplates;
import couriereta.reports.BarPlot.Amount;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A report as one page that needs no script and no network. */
final class ReportPage {
    private static final int MOST_LATE_LISTED = 100;
    private static final List<Integer> LATENESS_MINUTES = List.of(5, 15, 30, 60);
    private static final String LATE = "FROM finished WHERE outcome = 'late' AND stop_type <> 'pickup'";

    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("EEE d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter ZONED_TIME = DateTimeFormatter.ofPattern("d MMM HH:mm xxx", Locale.ENGLISH);

    record Headline(String value, String label) {}

    /** It names no courier: the page is for clients. */
    record LateDelivery(String id, String promised, String made, String delay, String evidence, String cause) {}

    private ReportPage() {}

    /** {@code timeline} has the {@link FinishedStops} that the report was made of. */
    static String of(OnTimeReport report, Timeline timeline) {
        Punctuality all = report.total().deliveries();
        ReportTerms terms = report.terms();
        return HtmlTemplates.fill(
                ReportPage.class,
                "report.html",
                Map.of(
                        "title",
                        terms.client() == null ? "On-time report" : "On-time report for " + terms.client(),
                        "period",
                        report.since().equals(report.until())
                                ? "on " + DATE.format(report.since())
                                : "from " + DATE.format(report.since()) + " to " + DATE.format(report.until()),
                        "notes",
                        report.notes(),
                        "headlines",
                        headlines(all),
                        "findings",
                        findings(report),
                        "plots",
                        plots(report, timeline),
                        "tables",
                        ReportTable.allOf(report),
                        "lateList",
                        all.late() == 0 ? List.of() : List.of(lateList(report, timeline)),
                        "grace",
                        terms.graceMinutes() == 0 ? "" : ", or within " + terms.graceMinutes() + " min after it",
                        "notice",
                        terms.noticeMinutes() == 0 ? "" : "more than " + terms.noticeMinutes() + " minutes "));
    }

    private static List<Headline> headlines(Punctuality all) {
        return List.of(
                new Headline(whole(all.count()), "deliveries"),
                new Headline(percent(all.onTimeShare()), "on time"),
                new Headline(whole(all.late()), "late"),
                new Headline(
                        all.late() == 0 ? "-" : ReportTable.minutes(all.minutesLate()) + " min",
                        "mean delay of the late ones"),
                new Headline(percent(all.flaggedInTimeShare()), "of the late ones flagged in time"));
    }

    private static List<String> findings(OnTimeReport report) {
        Punctuality all = report.total().deliveries();
        List<String> findings = new ArrayList<>();
        findings.add(worstDay(report)
                .map(day -> "The worst day was %s, with %s of %s late and %s on time."
                        .formatted(
                                DATE.format(LocalDate.parse(day.name())),
                                whole(day.deliveries().late()),
                                whole(day.deliveries().count()),
                                percent(day.deliveries().onTimeShare())))
                .orElse("No delivery was late, so there is no worst day."));
        findings.add("Not counted as deliveries: %s failed, %s cancelled and %s unknown."
                .formatted(whole(all.failed()), whole(all.cancelled()), whole(all.unknown())));
        if (all.promiseMoved() > 0) {
            findings.add("The promise was moved for %s of the deliveries. By the first promise, %s of %s were on time."
                    .formatted(whole(all.promiseMoved()), whole(all.onTimeFirstPromise()), whole(all.count())));
        }
        return findings;
    }

    /** The one with the highest share of late deliveries, and of two such the one with more. */
    private static Optional<OnTimeReport.Line> worstDay(OnTimeReport report) {
        return report.byDay().stream()
                .filter(day -> day.deliveries().late() > 0)
                .max(Comparator.comparing(
                        OnTimeReport.Line::deliveries,
                        Comparator.comparingDouble((Punctuality day) -> (double) day.late() / day.count())
                                .thenComparingLong(Punctuality::late)));
    }

    private static List<BarPlot> plots(OnTimeReport report, Timeline timeline) {
        Punctuality all = report.total().deliveries();
        List<BarPlot> plots = new ArrayList<>();
        if (all.count() > 0 && !report.since().equals(report.until())) {
            plots.add(BarPlot.of(
                    "Deliveries by day",
                    "The late ones are on top, in orange.",
                    "Day of closing",
                    "Deliveries",
                    days(report)));
        }
        if (all.late() > 0) {
            plots.add(BarPlot.of(
                    "How late",
                    "The late deliveries, by their delay.",
                    "Minutes after the promise",
                    "Late deliveries",
                    lateness(report.terms().graceMinutes(), timeline)));
        }
        return plots;
    }

    /** A day without deliveries keeps its place. */
    private static List<Amount> days(OnTimeReport report) {
        Map<String, Punctuality> byDay = report.byDay().stream()
                .collect(Collectors.toMap(OnTimeReport.Line::name, OnTimeReport.Line::deliveries));
        return report.since()
                .datesUntil(report.until().plusDays(1))
                .map(day -> {
                    Punctuality stops = byDay.getOrDefault(day.toString(), Punctuality.NONE);
                    return new Amount(
                            DAY.format(day),
                            stops.count(),
                            stops.late(),
                            "%s: %s deliveries, %s on time"
                                    .formatted(day, whole(stops.count()), percent(stops.onTimeShare())));
                })
                .toList();
    }

    /** The first band begins where the grace ends. */
    private static List<Amount> lateness(int graceMinutes, Timeline timeline) {
        List<Integer> limits = IntStream.concat(
                        IntStream.of(graceMinutes),
                        LATENESS_MINUTES.stream().mapToInt(limit -> limit).filter(limit -> limit > graceMinutes))
                .boxed()
                .toList();
        String bandOf = limits.stream()
                .skip(1)
                .map(limit -> " + (minutes_late > " + limit + ")::INTEGER")
                .collect(Collectors.joining("", "0", ""));
        Map<Integer, Long> counts = timeline
                .query(
                        "SELECT " + bandOf + " AS band, count(*) " + LATE + " GROUP BY band",
                        row -> Map.entry(row.getInt(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return IntStream.range(0, limits.size())
                .mapToObj(at -> {
                    String band = at == limits.size() - 1
                            ? "over " + limits.get(at)
                            : limits.get(at) + " to " + limits.get(at + 1);
                    long count = counts.getOrDefault(at, 0L);
                    return new Amount(band, count, count, band + " minutes: " + count);
                })
                .toList();
    }

    private static Map<String, Object> lateList(OnTimeReport report, Timeline timeline) {
        long late = report.total().deliveries().late();
        DateTimeFormatter time = report.timeZones().size() == 1 ? TIME : ZONED_TIME;
        return Map.of(
                "caption",
                late > MOST_LATE_LISTED
                        ? "These are the %s with the longest delay, of %s. The ledger lists them all."
                                .formatted(MOST_LATE_LISTED, whole(late))
                        : "All of them, the longest delay first.",
                "deliveries",
                timeline.query(
                        LATE + " ORDER BY minutes_late DESC, closed_at, delivery_id LIMIT " + MOST_LATE_LISTED,
                        row -> lateDelivery(FinishedEvent.read(row), time)));
    }

    private static LateDelivery lateDelivery(FinishedEvent stop, DateTimeFormatter time) {
        Instant arrival = stop.arrivedAt();
        return new LateDelivery(
                stop.deliveryId(),
                time.format(stop.promise().atZone(stop.timeZone())),
                time.format((arrival == null ? stop.closedAt() : arrival).atZone(stop.timeZone())),
                Phrases.length(stop.minutesLate()),
                Phrases.evidence(stop.evidence()),
                stop.cause() == null ? "-" : stop.cause().phrase());
    }
}
