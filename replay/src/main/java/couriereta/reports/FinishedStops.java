package couriereta.reports;

import static couriereta.lambda.firehose.TimelineSql.MARGIN_DAYS;

import couriereta.local.DuckDb;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Makes the table {@code finished}, from which the report, its page and its ledger all read: a {@link FinishedEvent} for each stop that
 * closed on the days asked for, with the grace applied to its outcome.
 */
final class FinishedStops {
    /**
     * A closing that is stated to be longer ago than the margin counts on the first day within it. Else the report of its own day,
     * which does not look that far ahead, would miss it, and so would every other.
     */
    private static final String SQL = """
            CREATE TABLE finished AS
            WITH dated AS (
                SELECT finishes.*, greatest(days.day, event_date - %1$s) AS day,
                    %2$s > 0 AND outcome = 'late' AND minutes_late <= %2$s AS within_grace
                FROM finishes ASOF LEFT JOIN days ON days.time_zone = finishes.time_zone AND epoch(closed_at) >= days.begins
            ), judged AS (
                SELECT * REPLACE (if(within_grace, 'on_time', outcome) AS outcome, if(within_grace, NULL, cause) AS cause)
                FROM dated WHERE day IN (SELECT day FROM days WHERE asked)
            )
            SELECT *, outcome IN ('on_time', 'late') AS made,
                outcome = 'late' AND warning_minutes > %3$s AS flagged,
                made AND first_promised_eta <> promised_eta AS promise_moved,
                if(promise_moved, coalesce(arrived_at, closed_at) <= first_promised_eta + to_minutes(%2$s), outcome = 'on_time')
                    AS on_time_first_promise
            FROM judged
            """;

    private FinishedStops() {}

    /** {@code stored} are the timeline's days to read, and {@code asked} picks the days of closing. */
    static void create(
            Timeline timeline, NavigableSet<LocalDate> stored, Predicate<LocalDate> asked, ReportTerms terms) {
        timeline.load(stored.first(), stored.last());
        timeline.execute("CREATE TABLE finishes AS " + FinishedEvent.allIn("events"));
        createDays(timeline, stored, asked);
        timeline.execute(SQL.formatted(MARGIN_DAYS, terms.graceMinutes(), terms.noticeMinutes()));
        timeline.execute("DROP TABLE finishes");
        if (terms.client() != null) {
            keepOnly(terms.client(), timeline);
        }
    }

    /** When each day begins in each zone. The zones' names are Java's, and DuckDB does not know them all. */
    private static void createDays(Timeline timeline, NavigableSet<LocalDate> stored, Predicate<LocalDate> asked) {
        timeline.execute("CREATE TABLE days (time_zone VARCHAR, day DATE, begins DOUBLE, asked BOOLEAN)");
        for (String zone : timeline.query("SELECT DISTINCT time_zone FROM finishes", row -> row.getString(1))) {
            timeline.execute(stored.first()
                    .minusDays(MARGIN_DAYS)
                    .datesUntil(stored.last().plusDays(MARGIN_DAYS))
                    .map(day -> "(%s, '%s', %s, %s)"
                            .formatted(
                                    DuckDb.literal(zone),
                                    day,
                                    day.atStartOfDay(ZoneId.of(zone)).toEpochSecond(),
                                    asked.test(day)))
                    .collect(Collectors.joining(", ", "INSERT INTO days VALUES ", "")));
        }
    }

    private static void keepOnly(String client, Timeline timeline) {
        List<String> clients = timeline.query(
                "SELECT DISTINCT client_b2b FROM finished ORDER BY jaro_winkler_similarity(lower(client_b2b), lower(?)) DESC, client_b2b",
                row -> row.getString(1),
                client);
        if (!clients.isEmpty() && !clients.contains(client)) {
            throw new UsageException(
                    "no delivery of the client \"%s\" finished on those days; the nearest name is \"%s\""
                            .formatted(client, Ids.printable(clients.get(0))));
        }
        timeline.execute("DELETE FROM finished WHERE client_b2b <> ?", client);
    }
}
