package couriereta.replay.timeline;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import couriereta.text.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for spreadsheets and programs: a line for each group, and no total. */
final class ReportCsv {
    /** What a spreadsheet takes for the start of a formula, also behind spaces and in the wide forms of Asian keyboards. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[-=+@\\x{ff0d}\\x{ff1d}\\x{ff0b}\\x{ff20}]");

    private ReportCsv() {}

    static String of(OnTimeReport report) throws IOException {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of(
                report.by().label(),
                "deliveries",
                "on_time",
                "late",
                "unconfirmed",
                "no_eta",
                "on_time_share",
                "minutes_late",
                "worst_minutes_late",
                "flagged_in_time",
                "flagged_in_time_share",
                "median_warning_minutes",
                "pickups",
                "pickups_on_time",
                "pickups_late"));
        for (OnTimeReport.Line line : report.lines()) {
            Punctuality stops = line.deliveries();
            Stream<@Nullable Number> numbers = Stream.of(
                    stops.count(),
                    stops.onTime(),
                    stops.late(),
                    stops.unconfirmed(),
                    stops.noEta(),
                    stops.onTimeShare(),
                    stops.minutesLate(),
                    stops.worstMinutesLate(),
                    stops.flaggedInTime(),
                    stops.flaggedInTimeShare(),
                    stops.medianWarningMinutes(),
                    line.pickups().count(),
                    line.pickups().onTime(),
                    line.pickups().late());
            String name = FORMULA.matcher(line.name()).lookingAt() ? "'" + line.name() : line.name();
            lines.add(Stream.concat(
                            Stream.of(name),
                            numbers.map(number -> number == null ? "" : Numbers.brief(number.doubleValue())))
                    .toList());
        }
        return new CsvMapper().writeValueAsString(lines);
    }
}
