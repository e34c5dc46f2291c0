package couriereta.warnings;

import couriereta.estimate.RiskLevel;
import couriereta.lambda.firehose.TimelineSql;
import couriereta.local.ParquetFolder;
import couriereta.notify.EventType;
import couriereta.notify.Outcome;
import couriereta.text.Labelled;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** Scores a replay's shifts from its timeline, which both engines write, and which has the events that the bus is spared. */
public final class TimelineShifts {
    /** The events that can begin or end a stop's time at risk with a courier. */
    private static final String RISKS = """
            SELECT delivery_id, epoch_ms(event_at), driver_id, epoch_ms(promised_eta), type, risk_level,
                coalesce(previous_risk_level, 'ok'), arrived_at IS NOT NULL
            FROM timeline
            WHERE delivery_id IS NOT NULL AND (risk_level <> 'ok' OR type IN ('risk_changed', 'finished'))
            ORDER BY event_at, revised_at, type = 'finished', last_fix_at NULLS FIRST, event_id""";

    private static final String RESULTS = """
            SELECT delivery_id, driver_id, epoch_ms(closed_at), time_zone, outcome, epoch_ms(promised_eta), attempt > 1,
                epoch_ms(min(event_at) OVER (PARTITION BY delivery_id, listed_at, attempt)), epoch_ms(event_at)
            FROM timeline WHERE delivery_id IS NOT NULL %s QUALIFY type = 'finished' AND %s""".formatted(TimelineSql.WINDOW, TimelineSql.IS_LAST);

    private TimelineShifts() {}

    public static ShiftFigures of(ParquetFolder timeline) {
        WarningLog log = new WarningLog();
        timeline.query(IncidentEvent.SQL.formatted("timeline")).forEach(row -> log.add(IncidentEvent.of(row)));
        timeline.query(RISKS).forEach(row -> log.add(stopEvent(row)));
        return new ShiftScorer(timeline.query(RESULTS).stream()
                        .map(TimelineShifts::result)
                        .toList())
                .score(log);
    }

    private static StopEvent stopEvent(List<Object> row) {
        EventType type = Labelled.parse(EventType.class, (String) row.get(4));
        RiskLevel level = Labelled.parse(RiskLevel.class, (String) row.get(5));
        RiskLevel previous = Labelled.parse(RiskLevel.class, (String) row.get(6));
        boolean atRisk = StopEvent.showsRisk(type, level, (Boolean) row.get(7));
        return new StopEvent(
                (String) row.get(0),
                time(row.get(1)),
                (String) row.get(2),
                time(row.get(3)),
                atRisk,
                atRisk && type == EventType.RISK_CHANGED && level.compareTo(previous) > 0);
    }

    private static StopResult result(List<Object> row) {
        return new StopResult(
                (String) row.get(0),
                (String) row.get(1),
                LocalDate.ofInstant(time(row.get(2)), ZoneId.of((String) row.get(3))),
                Labelled.parse(Outcome.Kind.class, (String) row.get(4)),
                time(row.get(5)),
                (Boolean) row.get(6) ? time(row.get(7)) : Instant.MIN,
                time(row.get(8)));
    }

    private static Instant time(Object millis) {
        return Instant.ofEpochMilli(((Number) millis).longValue());
    }
}
