package couriereta.incident;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.StopFacts;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides from a courier's rows whether they have an incident. Use it once. */
public final class Triage {
    /** The causes that are the courier's, and not one stop's. Any other on a route of several stops is that it runs behind. */
    private static final Set<RiskCause> OWN_CAUSES = EnumSet.of(
            RiskCause.BAD_DESTINATION,
            RiskCause.NO_FIX,
            RiskCause.SIGNAL_LOST,
            RiskCause.FAULTY_DEVICE,
            RiskCause.STANDING,
            RiskCause.WINDOW);

    /** A courier who is at one door for longer than this, beyond what it states, is standing. */
    private static final Duration LONG_DOOR = Duration.ofMinutes(15);

    private static final Comparator<Threat> WORST_FIRST = Comparator.comparing(Threat::level)
            .thenComparingDouble(threat -> threat.row().minutesOver())
            .reversed()
            .thenComparing(threat -> threat.row().arrival())
            .thenComparing(threat -> threat.row().deliveryId());

    /** A stop that is expected after its promise, or after the end of the shift: its {@code deadline}. */
    private record Threat(EtaRow row, RiskLevel level, Instant deadline) {}

    /**
     * What comes of it.
     *
     * @param due the incident, if it is to be stored
     * @param closedId of the incident that has just closed
     */
    public record Result(
            @Nullable IncidentProgress progress,
            @Nullable Incident due,
            @Nullable String closedId) {
        public static final Result NONE = new Result(null, null, null);
    }

    private final String courierId;
    private final List<EtaRow> rows;
    private final Predicate<EtaRow> doubtful;
    private final Predicate<String> skipped;
    private final IncidentRules rules;
    private final Instant now;
    private final List<Threat> threats = new ArrayList<>(0);

    /**
     * @param overrun gives the time by which to act, if a row's stop is expected after the end of the shift
     * @param doubtful whether a row's flag is too unsure to open an incident
     * @param skipped whether the courier has moved on from a delivery without being seen there
     */
    public Triage(
            String courierId,
            List<EtaRow> rows,
            Function<EtaRow, @Nullable Instant> overrun,
            Predicate<EtaRow> doubtful,
            Predicate<String> skipped,
            IncidentRules rules,
            Instant now) {
        this.doubtful = doubtful;
        this.skipped = skipped;
        this.courierId = courierId;
        this.rows = rows;
        this.rules = rules;
        this.now = now;
        for (EtaRow row : rows) {
            Instant deadline = !row.isAhead() ? null : row.isAtRisk() ? row.promise() : overrun.apply(row);
            if (deadline != null && deadline.plus(Incident.OVERDUE_FOR).isAfter(now)) {
                threats.add(new Threat(row, row.isAtRisk() ? row.level() : RiskLevel.MEDIUM, deadline));
            }
        }
        threats.sort(WORST_FIRST);
    }

    /**
     * Takes the incident on from {@code before}.
     *
     * @param flaggedRemain whether any stop that was at risk before is still the courier's
     * @param renews whether an open incident is stored even if it is no news
     */
    public Result after(@Nullable IncidentProgress before, BooleanSupplier flaggedRemain, boolean renews) {
        if (before == null || !before.isOpen()) {
            return opening(before, null);
        }
        Instant wellSince = before.wellSince();
        boolean noneLeft = threats.isEmpty()
                && (rows.stream().noneMatch(EtaRow::isAhead)
                        || (wellSince == null
                                && before.cause() != RiskCause.SHIFT_END
                                && !flaggedRemain.getAsBoolean()));
        if (noneLeft
                || isSpent(before)
                || (wellSince != null && !wellSince.plus(rules.closesAfter()).isAfter(now))) {
            return opening(null, before.id(courierId));
        }
        IncidentProgress progress = threats.isEmpty()
                ? new IncidentProgress(
                        before.since(), before.highest(), before.cause(), requireNonNullElse(wellSince, now))
                : new IncidentProgress(
                        before.since(), before.highest().atLeast(threats.get(0).level()), cause(), null);
        return new Result(progress, renews || progress.highest() != before.highest() ? incident(progress) : null, null);
    }

    /**
     * Whether only overdue stops hold it open, and it can get no worse. It then ends if nothing is left to save, or if the courier is
     * in new trouble, which it would hide.
     */
    private boolean isSpent(IncidentProgress open) {
        if (threats.isEmpty()
                || open.highest() != RiskLevel.CRITICAL
                || threats.stream().anyMatch(threat -> threat.deadline().isAfter(now))) {
            return false;
        }
        return rows.stream().noneMatch(row -> row.isAhead() && row.promise().isAfter(now))
                || (cause() != open.cause() && OWN_CAUSES.contains(cause()));
    }

    private Result opening(@Nullable IncidentProgress pending, @Nullable String closedId) {
        List<Threat> savable = new ArrayList<>(threats);
        savable.removeIf(threat -> !threat.deadline().isAfter(now) || doubtful.test(threat.row()));
        if (savable.isEmpty()) {
            return new Result(null, null, closedId);
        }
        IncidentProgress waiting = requireNonNullElse(pending, new IncidentProgress(now, RiskLevel.OK, cause(), null));
        if (savable.stream()
                .allMatch(threat -> waiting.since().plus(patienceWith(threat)).isAfter(now))) {
            return new Result(waiting, null, closedId);
        }
        IncidentProgress opened = new IncidentProgress(now, threats.get(0).level(), cause(), null);
        return new Result(opened, incident(opened), closedId);
    }

    /** A stop that looks skipped has often just been made, at a pin that is off. The app turns to the next before the database says so. */
    private Duration patienceWith(Threat threat) {
        RiskLevel level = skipped.test(threat.row().deliveryId()) ? RiskLevel.MEDIUM : threat.level();
        return rules.patience(level, Duration.between(now, threat.deadline()));
    }

    private RiskCause cause() {
        EtaRow worst = threats.get(0).row();
        RiskCause own = RiskCause.of(worst, null);
        if (!worst.isAtRisk()) {
            return RiskCause.SHIFT_END;
        }
        if (!OWN_CAUSES.contains(own) && rows.stream().anyMatch(this::holdsUp)) {
            return RiskCause.STANDING;
        }
        boolean alone = threats.size() == 1 && worst.stop().isCurrent();
        return OWN_CAUSES.contains(own) || alone ? own : RiskCause.BEHIND;
    }

    private boolean holdsUp(EtaRow row) {
        StopFacts stop = row.stop();
        Instant arrivedAt = stop.arrivedAt();
        if (arrivedAt == null || stop.departedAt() != null) {
            return false;
        }
        long statedSeconds =
                stop.terms() == null ? 0 : requireNonNullElse(stop.terms().serviceSeconds(), 0L);
        return Timestamps.latest(arrivedAt, requireNonNullElse(stop.windowStart(), arrivedAt))
                .plusSeconds(statedSeconds)
                .plus(LONG_DOOR)
                .isBefore(now);
    }

    private Incident incident(IncidentProgress progress) {
        EtaRow worst = threats.isEmpty()
                ? rows.stream().filter(EtaRow::isAhead).findFirst().orElseThrow()
                : threats.get(0).row();
        String spelling = requireNonNullElse(worst.courierId(), courierId);
        return new Incident(
                progress.id(courierId),
                spelling,
                spelling,
                worst.zone(),
                threats.isEmpty() ? RiskLevel.OK : threats.get(0).level(),
                progress.highest(),
                progress.cause(),
                threats.stream().map(threat -> threat.row().deliveryId()).toList(),
                threats.isEmpty() ? 0 : worst.minutesOver(),
                progress.since(),
                now);
    }
}
