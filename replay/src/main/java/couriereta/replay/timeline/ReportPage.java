package couriereta.replay.timeline;

import couriereta.replay.files.Pages;
import couriereta.text.Numbers;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A report as one page that needs no script and no network. */
final class ReportPage {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final int MOST_LABELS = 6;

    /** Places are percentages of the plot. {@code alert} is the upper part of the height, which is drawn in the colour of lateness. */
    record Bar(
            String x,
            String middle,
            String width,
            String top,
            String height,
            String alert,
            String label,
            String value,
            String tip) {}

    record Plot(String title, String caption, List<Bar> bars) {}

    record Headline(String value, String label) {}

    /** A bar before it is placed. */
    private record Amount(String label, long all, long late, String value, String tip) {}

    private ReportPage() {}

    static String of(OnTimeReport report) {
        Punctuality all = report.total().deliveries();
        List<Plot> plots = new ArrayList<>();
        if (all.count() > 0 && !report.since().equals(report.until())) {
            plots.add(plot("Deliveries by day", "The late ones are on top, in orange.", days(report)));
        }
        if (all.late() > 0) {
            plots.add(plot("How late", "The late deliveries, by minutes after the promise.", lateness(report)));
        }
        return Pages.fill(
                ReportPage.class,
                "report.html",
                Map.of(
                        "title",
                        report.client() == null ? "On-time report" : "On-time report for " + report.client(),
                        "period",
                        report.period(),
                        "notice",
                        report.noticeMinutes() == 0 ? "" : "more than " + report.noticeMinutes() + " minutes ",
                        "headlines",
                        List.of(
                                new Headline(ReportTable.whole(all.count()), "deliveries"),
                                new Headline(ReportTable.percent(all.onTimeShare()), "on time"),
                                new Headline(
                                        all.late() == 0 ? "-" : ReportTable.minutes(all.minutesLate()) + " min",
                                        "mean delay of the late ones"),
                                new Headline(
                                        ReportTable.percent(all.flaggedInTimeShare()),
                                        "of the late ones flagged in time")),
                        "plots",
                        plots,
                        "tables",
                        ReportTable.allOf(report)));
    }

    /** A day without deliveries keeps its place. */
    private static List<Amount> days(OnTimeReport report) {
        Map<String, Punctuality> byDay = report.byDay().stream()
                .collect(Collectors.toMap(OnTimeReport.Line::name, OnTimeReport.Line::deliveries));
        return report.since()
                .datesUntil(report.until().plusDays(1))
                .map(day -> {
                    Punctuality stops = byDay.getOrDefault(day.toString(), Punctuality.NONE);
                    String count = ReportTable.whole(stops.count());
                    return new Amount(
                            DAY.format(day),
                            stops.count(),
                            stops.late(),
                            count,
                            "%s: %s deliveries, %s on time"
                                    .formatted(day, count, ReportTable.percent(stops.onTimeShare())));
                })
                .toList();
    }

    private static List<Amount> lateness(OnTimeReport report) {
        List<Integer> limits = OnTimeReport.LATENESS_MINUTES;
        return IntStream.rangeClosed(0, limits.size())
                .mapToObj(at -> {
                    String band = at == limits.size()
                            ? "over " + limits.get(at - 1)
                            : (at == 0 ? 0 : limits.get(at - 1)) + " to " + limits.get(at);
                    long count = report.lateness().get(at);
                    return new Amount(band, count, count, ReportTable.whole(count), band + " minutes: " + count);
                })
                .toList();
    }

    /** Where bars are many, only some have a label, and only the tallest its value. */
    private static Plot plot(String title, String caption, List<Amount> amounts) {
        Amount tallest = Collections.max(amounts, Comparator.comparingLong(Amount::all));
        double slot = 100.0 / amounts.size();
        int every = (amounts.size() + MOST_LABELS - 1) / MOST_LABELS;
        List<Bar> bars = new ArrayList<>();
        for (Amount amount : amounts) {
            int at = bars.size();
            double height = 100.0 * amount.all() / tallest.all();
            bars.add(new Bar(
                    percent((at + 0.1) * slot),
                    percent((at + 0.5) * slot),
                    percent(0.8 * slot),
                    percent(100 - height),
                    percent(height),
                    percent(100.0 * amount.late() / tallest.all()),
                    at % every == 0 ? amount.label() : "",
                    every == 1 || amount.equals(tallest) ? amount.value() : "",
                    amount.tip()));
        }
        return new Plot(title, caption, bars);
    }

    private static String percent(double value) {
        return Numbers.fixed(value, 2) + "%";
    }
}
