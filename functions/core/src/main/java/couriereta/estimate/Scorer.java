package couriereta.estimate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Position;
import couriereta.route.ClosedStop;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.Pauses;
import couriereta.route.Plan;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopStatus;
import couriereta.route.Visit;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a courier's stops from where the courier is: arrivals leg by leg, and their risk. */
public final class Scorer {
    /** A shorter halt is a traffic light. */
    private static final Duration STANDSTILL = Duration.ofMinutes(2);

    private final @Nullable String modelId;
    private final EtaRules rules;
    private final Estimator estimator;
    private final RiskRule risk;
    private final Calibration calibration;
    private final CorrectedRoute.@Nullable Correction correction;

    public Scorer(EtaRules rules, Calibration calibration) {
        this(rules.estimator(), rules, calibration);
    }

    /** For rows that are stored, which name their model. */
    public Scorer(EtaRules rules, Calibration calibration, String modelId) {
        this(rules.estimator(), rules, calibration, correctionBy(rules.estimator(), calibration), modelId);
    }

    /** With this estimator, whichever the rules name. */
    public Scorer(Estimator.Kind kind, EtaRules rules, Calibration calibration) {
        this(kind, rules, calibration, correctionBy(kind, calibration), null);
    }

    private Scorer(
            Estimator.Kind kind,
            EtaRules rules,
            Calibration calibration,
            CorrectedRoute.@Nullable Correction correction,
            @Nullable String modelId) {
        this.modelId = modelId;
        this.rules = rules;
        this.calibration = calibration;
        this.correction = correction;
        LearnedModel model = calibration.model();
        SteadyRisk steady = new SteadyRisk(rules.bands(), rules.atRiskFrom());
        if (kind == Estimator.Kind.CLASSIC) {
            estimator = new ClassicEstimator(rules.urbanFactor(), rules.minSpeedKmh(), rules.doorTime(), calibration);
            risk = rules.bands();
        } else if (model == null) {
            Priors priors = calibration.equals(Calibration.NONE) ? Priors.STEADY : Priors.WEAK;
            estimator = new AdaptiveEstimator(rules.urbanFactor(), rules.doorTime(), calibration, priors);
            risk = steady;
        } else {
            estimator = new AdaptiveEstimator(
                    model.urbanFactor(),
                    model.doorTime(),
                    Calibration.NONE,
                    model.recipe().priors());
            risk = new LearnedRisk(steady, model.recipe().ofScans());
        }
    }

    /** The unlearned estimator, which shows each stop's situation to {@code collector} wherever a model would be asked. */
    public static Scorer teaching(EtaRules rules, BiConsumer<Delivery, Situation> collector) {
        return new Scorer(
                Estimator.Kind.ADAPTIVE,
                rules,
                Calibration.NONE,
                (door, situation) -> {
                    door.forEach(stop -> collector.accept(stop.delivery(), situation));
                    return null;
                },
                null);
    }

    private static CorrectedRoute.@Nullable Correction correctionBy(Estimator.Kind kind, Calibration calibration) {
        LearnedModel model = kind == Estimator.Kind.CLASSIC ? null : calibration.model();
        return model == null ? null : (door, situation) -> model.arrival(situation, calibration.timeZone());
    }

    /** A courier's habits once a batch has taken their stops from {@code before} to {@code after}. */
    public Habits learn(
            Habits known,
            RouteProgress before,
            RouteProgress after,
            List<Delivery> stops,
            List<ClosedStop> closing,
            int fixes,
            Sighting newest,
            Instant now) {
        return new ShiftLearner(estimator, stops, closing, newest, now).learn(known.afterFixes(fixes), before, after);
    }

    /** What rows say made them; null without a calibration. */
    public @Nullable String modelId() {
        return modelId;
    }

    public EtaRules rules() {
        return rules;
    }

    /** The row that a delivery would have if this courier went straight there. */
    public EtaRow straightTo(Delivery delivery, Sighting sighting, @Nullable RiskLevel previous, Instant now) {
        return score(
                        Plan.ofOne(new Stop(delivery, Visit.NONE)),
                        sighting,
                        Habits.NONE,
                        Reception.GOOD,
                        id -> previous,
                        now)
                .get(0);
    }

    /** {@code previous} gives the level that a delivery last had with this courier, by its id. */
    public List<EtaRow> score(
            Plan plan,
            Sighting sighting,
            Habits habits,
            Reception reception,
            Function<String, @Nullable RiskLevel> previous,
            Instant now) {
        Pauses pauses = plan.pauses();
        Signal heard = now.isAfter(pauses.parkedUntil())
                ? signalAfter(Timestamps.between(sighting.eventTime(), now))
                : Signal.LIVE;
        // A phone that sleeps through a standstill does not end it, and a planned pause is none.
        Instant stillUntil = pauses.standing()
                        && sighting.eventTime().plus(rules.staleAfter()).isBefore(now)
                ? now
                : sighting.eventTime();
        Instant stillSince = Timestamps.latest(
                pauses.until(),
                sighting.eventTime().minusSeconds(Math.round(sighting.pace().stillMinutes() * 60)));
        Duration still = Timestamps.between(stillSince, Timestamps.latest(stillSince, stillUntil));
        boolean asSeen = stillUntil.equals(sighting.eventTime()) && !stillSince.equals(pauses.until());
        Sighting paused = asSeen ? sighting : sighting.with(sighting.pace().stillFor(still.toSeconds() / 60.0));

        Walk walk = new Walk(sighting, reception.faulty() ? Signal.FAULTY : heard, reception.problem(), previous, now);
        walk.standingSince = still.compareTo(STANDSTILL) >= 0 ? stillSince : null;
        plan.departed().forEach(walk::addDeparted);
        time(plan, paused, habits, now).forEach(door -> walk.addDoor(door));
        return walk.rows;
    }

    /** The plan's doors, in the order in which they are expected. */
    private List<TimedDoor> time(Plan plan, Sighting sighting, Habits habits, Instant now) {
        Journey journey = new Journey(estimator, plan.pauses(), sighting, habits, rules.lostAfter(), now);
        List<TimedDoor> doors = new ArrayList<>(plan.doors().size());
        plan.doors().forEach(door -> doors.add(journey.reach(door)));
        if (correction == null || doors.isEmpty()) {
            return doors;
        }
        LearnedModel model = calibration.model();
        return new CorrectedRoute(correction, plan.pauses().until(), now)
                .of(
                        model == null || model.recipe().ordersDoors() ? plan : plan.asGiven(),
                        doors,
                        new Situations(doors, sighting, habits, journey.isLost(), now));
    }

    /** The row of a stop that there is no position for, or no way to. What is unknown must not look fine. */
    public EtaRow withoutEta(Stop stop, @Nullable StopStatus status, @Nullable Problem problem, Instant now) {
        Delivery delivery = stop.delivery();
        RiskLevel level = rules.bands().of(Timestamps.between(delivery.promise(), now));
        boolean dueSoon = !now.plus(rules.noEtaWarning()).isBefore(delivery.promise());
        return row(
                delivery,
                now,
                level == RiskLevel.OK && dueSoon ? RiskLevel.MEDIUM : level,
                Signal.NONE,
                StopFacts.of(new Stop(delivery, Visit.NONE, stop.attempt()), status, problem, null),
                null);
    }

    /** The row of a stop that is not yet today's work. */
    public EtaRow planned(Stop stop, @Nullable StopStatus status, @Nullable Problem problem, Instant now) {
        return row(
                stop.delivery(),
                now,
                RiskLevel.OK,
                Signal.NONE,
                StopFacts.of(stop, status, problem, null).asPlanned(),
                null);
    }

    /** Whether a row's stop is expected after this time, by the rule that flags it for its promise. {@code held} is whether it was before. */
    public boolean expectsAfter(EtaRow row, Instant time, boolean held) {
        return row.forecast() != null
                && risk.level(row.forecast().arrival(), time, row.calculatedAt(), held ? RiskLevel.MEDIUM : null)
                        != RiskLevel.OK;
    }

    /** Whether a model's flag stands on odds that would not raise it afresh, for the time that is left. It may be a jump of the trees. */
    public boolean isDoubtful(EtaRow row) {
        return row.isAtRisk()
                && row.forecast() != null
                && risk.doubtsFlag(row.forecast().arrival(), row.promise(), row.calculatedAt());
    }

    /**
     * The last row of a stop that has closed.
     *
     * @param sighting null if the stop never had an ETA
     * @param level the last that dispatchers saw
     */
    public EtaRow ended(ClosedStop closed, @Nullable Sighting sighting, RiskLevel level, int edition, Instant now) {
        Delivery delivery = closed.stop().delivery();
        Visit visit = closed.stop().visit();
        Closing closing = requireNonNull(delivery.closing());
        Ending ending = new Ending(
                closing.kind(),
                closing.at(),
                closing.completedAt() != null,
                closed.presence(),
                Duration.ofMinutes(closed.pickupWait().toMinutes()),
                edition);
        StopStatus status = visit.departed() ? StopStatus.DEPARTED : visit.hasArrived() ? StopStatus.ARRIVED : null;
        Arrival arrival = Arrival.exactly(requireNonNullElse(visit.arrivedAt(), closing.at()))
                .notBefore(now);
        return row(
                delivery,
                now,
                level,
                sighting == null ? Signal.NONE : signalAfter(Timestamps.between(sighting.eventTime(), now)),
                StopFacts.of(closed.stop(), status, null, ending),
                sighting == null ? null : new Forecast(asShown(sighting, delivery), 0, arrival, false, 0, null, null));
    }

    private static Sighting asShown(Sighting sighting, Delivery delivery) {
        return delivery.courierId() == null
                ? sighting.naming(delivery.id())
                : sighting.of(delivery.courierId()).naming(null);
    }

    /** The signal of a courier whose newest good fix is this old. */
    public Signal signalAfter(Duration silence) {
        if (silence.compareTo(rules.lostAfter()) > 0) {
            return Signal.LOST;
        }
        return silence.compareTo(rules.staleAfter()) > 0 ? Signal.STALE : Signal.LIVE;
    }

    private static EtaRow row(
            Delivery delivery,
            Instant now,
            RiskLevel level,
            Signal signal,
            StopFacts stop,
            @Nullable Forecast forecast) {
        return new EtaRow(
                delivery.id(),
                forecast == null ? delivery.courierId() : forecast.sighting().courierId(),
                delivery.zone(),
                delivery.client(),
                delivery.promise(),
                delivery.revision(),
                now,
                level,
                signal,
                stop,
                forecast,
                Announced.NONE);
    }

    /** One pass along a plan, from door to door. */
    private final class Walk {
        final List<EtaRow> rows = new ArrayList<>();

        private final Sighting sighting;
        private final Signal signal;
        private final @Nullable Problem problem;
        private final Function<String, @Nullable RiskLevel> previous;
        private final Instant now;

        @Nullable
        Instant standingSince;

        private @Nullable String currentStop;
        private Position position;

        private double distanceKm;
        private int doorsAhead;

        Walk(
                Sighting sighting,
                Signal signal,
                @Nullable Problem problem,
                Function<String, @Nullable RiskLevel> previous,
                Instant now) {
            this.sighting = sighting;
            this.signal = signal;
            this.problem = problem;
            this.previous = previous;
            this.now = now;
            position = sighting.position();
        }

        void addDeparted(Stop stop) {
            add(stop, StopStatus.DEPARTED, Arrival.exactly(now), Arrival.exactly(now), null);
        }

        void addDoor(TimedDoor timed) {
            List<Stop> door = timed.stops();
            Delivery first = door.get(0).delivery();
            if (door.get(0).visit().hasArrived()) {
                standingSince = null;
            } else {
                distanceKm +=
                        position.kmTo(first.destination()) * calibration.urbanFactor(first.zone(), rules.urbanFactor());
            }
            StopStatus awaited = doorsAhead == 0 ? StopStatus.NEXT : StopStatus.QUEUED;
            for (Stop stop : door) {
                Instant opens = requireNonNullElse(stop.delivery().details().windowStart(), Instant.MIN);
                add(
                        stop,
                        stop.visit().hasArrived() ? StopStatus.ARRIVED : awaited,
                        timed.reached().notBefore(opens),
                        timed.unlearned().notBefore(opens),
                        standingSince);
            }
            position = first.destination();
            currentStop = requireNonNullElse(currentStop, first.id());
            doorsAhead++;
        }

        private void add(Stop stop, StopStatus status, Arrival arrival, Arrival unlearned, @Nullable Instant standing) {
            Delivery delivery = stop.delivery();
            Instant arrivedAt = stop.visit().arrivedAt();
            RiskLevel level = arrivedAt == null
                    ? stop.visit().departed()
                            ? RiskLevel.OK
                            : risk.level(arrival, unlearned, delivery.promise(), now, previous.apply(delivery.id()))
                    : rules.bands().of(Timestamps.between(delivery.promise(), arrivedAt));
            boolean queued = status == StopStatus.QUEUED;
            Forecast forecast = new Forecast(
                    asShown(sighting, delivery),
                    distanceKm,
                    arrival,
                    estimator.givesRange(),
                    queued ? doorsAhead : 0,
                    queued ? currentStop : null,
                    standing);
            StopFacts facts = StopFacts.of(stop, status, status == StopStatus.DEPARTED ? null : problem, null);
            rows.add(row(delivery, now, level, signal, facts, forecast));
        }
    }
}
