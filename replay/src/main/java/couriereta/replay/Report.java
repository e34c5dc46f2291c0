package couriereta.replay;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.local.LocalArchive;
import couriereta.warnings.ShiftFigures;
import couriereta.warnings.TimelineShifts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code report.json}. A figure is null where there was nothing to take it from. */
record Report(
        @Nullable Instant start,
        @Nullable Instant end,
        long records,
        Outcomes outcomes,
        Map<String, Long> rejectedByReason,
        long late,
        long unmatched,
        long wrongCourier,
        double writeUnits,
        double readUnits,
        @Nullable Delays delaySeconds,
        @Nullable Long watermarkSecondsForP99,
        int deliveries,
        @Nullable Double withEtaShare,
        long noEta,
        @Nullable Double onTimeShare,
        long failed,
        long cancelled,
        long unknown,
        long undecided,
        long planned,
        long pickups,
        long pickupsOnTime,
        ShiftFigures shifts) {

    static final JsonMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    record Outcomes(long accepted, long duplicate, long idle, long rejected, long ignored, long empty) {}

    /** From event time to receipt, over the accepted fixes. */
    record Delays(double p50, double p90, double p95, double p99, double max) {
        private static final String QUERY = """
                SELECT unnest(quantile_disc(greatest(0, epoch_ms(received_at) - epoch_ms(event_time)),
                                            [0.5, 0.9, 0.95, 0.99, 1.0])) FROM history""";

        static @Nullable Delays in(LocalArchive archive) {
            double[] seconds = archive.history().query(QUERY).stream()
                    .mapToDouble(row -> ((Number) row.get(0)).longValue() / 1000.0)
                    .toArray();
            return seconds.length == 0 ? null : new Delays(seconds[0], seconds[1], seconds[2], seconds[3], seconds[4]);
        }
    }

    static Report of(
            @Nullable Instant start,
            @Nullable Instant end,
            Engine.Outcome outcome,
            List<Standing> standings,
            Set<String> withEta) {
        IngestHandler.Report total = outcome.total();
        Delays delays = Delays.in(outcome.archive());
        IngestReport fixes = total.fixes();
        Map<String, Long> reasons = new TreeMap<>();
        fixes.rejectedByReason().forEach((reason, count) -> reasons.put(reason.label(), count));
        List<Standing> dropoffs =
                standings.stream().filter(standing -> !standing.pickup()).toList();
        List<Standing> deliveries =
                dropoffs.stream().filter(standing -> standing.kind().counts()).toList();
        List<Standing> pickups = standings.stream()
                .filter(standing -> standing.pickup() && standing.kind().counts())
                .toList();
        double onTime = (double) count(deliveries, Standing.Kind.ON_TIME);
        double estimated = (double) deliveries.stream()
                .map(Standing::deliveryId)
                .filter(withEta::contains)
                .count();
        return new Report(
                start,
                end,
                total.records(),
                new Outcomes(
                        fixes.accepted(),
                        fixes.duplicate(),
                        fixes.idle(),
                        fixes.rejected(),
                        fixes.ignored(),
                        total.empty()),
                reasons,
                fixes.late(),
                fixes.unmatched(),
                fixes.wrongCourier(),
                outcome.capacity().writeUnits(),
                outcome.capacity().readUnits(),
                delays,
                delays == null ? null : Long.valueOf((long) Math.ceil(delays.p99())),
                deliveries.size(),
                deliveries.isEmpty() ? null : Double.valueOf(estimated / deliveries.size()),
                count(deliveries, Standing.Kind.NO_ETA),
                deliveries.isEmpty() ? null : Double.valueOf(onTime / deliveries.size()),
                count(dropoffs, Standing.Kind.FAILED),
                count(dropoffs, Standing.Kind.CANCELLED),
                count(dropoffs, Standing.Kind.UNKNOWN),
                count(dropoffs, Standing.Kind.UNDECIDED),
                count(dropoffs, Standing.Kind.PLANNED),
                pickups.size(),
                count(pickups, Standing.Kind.ON_TIME),
                TimelineShifts.of(outcome.archive().timeline()));
    }

    private static long count(List<Standing> standings, Standing.Kind kind) {
        return standings.stream().filter(standing -> standing.kind() == kind).count();
    }
}
