package couriereta.lambda.dynamo;

import couriereta.estimate.Announced;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.lambda.dynamo.proto.StoredDigest;
import couriereta.lambda.dynamo.proto.StoredFinding;
import couriereta.lambda.dynamo.proto.StoredSpan;
import couriereta.lambda.dynamo.proto.StoredState;
import couriereta.lambda.dynamo.proto.StoredStop;
import couriereta.route.Approach;
import couriereta.route.DayProgress;
import couriereta.route.DoorMark;
import couriereta.route.Finding;
import couriereta.route.Naming;
import couriereta.route.Presence;
import couriereta.route.RouteProgress;
import couriereta.route.StopProgress;
import couriereta.route.Turn;
import couriereta.route.Visit;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The part of a stored state that is about the courier's stops. */
public record ProgressCodec(StateClock clock) {
    // By their stored numbers.
    public static final List<Turn> TURNS = List.of(Turn.IN_TURN, Turn.OVERTAKEN, Turn.SKIPPED);
    public static final List<RiskLevel> LEVELS =
            List.of(RiskLevel.OK, RiskLevel.MEDIUM, RiskLevel.HIGH, RiskLevel.CRITICAL);

    private static final List<Presence> PRESENCES =
            List.of(Presence.NONE, Presence.NEAR, Presence.VISIT, Presence.STAY);

    /** From 1. */
    private static final List<RiskCause> DELAYS = List.of(
            RiskCause.NO_COURIER, RiskCause.STANDING, RiskCause.QUEUED, RiskCause.DISTANCE, RiskCause.SIGNAL_LOST);

    /** All but the stops. */
    void write(RouteProgress route, StoredState.Builder out) {
        route.stays().forEach(stay -> out.addStays(new StayCodec(clock).write(stay)));
        out.setHalted(route.halted()).setOutOfSight(route.outOfSight());
        if (!route.day().equals(DayProgress.NONE)) {
            out.setDay(new DayCodec(clock).write(route.day()));
        }
        if (route.latestNaming() != null) {
            out.setLatestNaming(span(route.latestNaming()));
        }
    }

    /** A message that holds nothing else. */
    StoredState write(Map<Long, StopProgress> stops, Map<Long, RowDigest> written) {
        StoredState.Builder out = StoredState.newBuilder();
        stops.forEach((key, stop) -> {
            StoredStop.Builder stored = write(stop).setKey(key);
            RowDigest row = written.get(key);
            out.addStops(row == null ? stored : stored.setRow(write(row)));
        });
        return out.build();
    }

    RouteProgress route(StoredState in) {
        Map<Long, StopProgress> stops = new HashMap<>();
        in.getStopsList().forEach(stop -> stops.put(stop.getKey(), read(stop)));
        return new RouteProgress(
                stops,
                Lists.map(in.getStaysList(), new StayCodec(clock)::read),
                in.getHalted() && in.getStaysCount() > 0,
                in.getOutOfSight(),
                in.hasLatestNaming() ? naming(in.getLatestNaming()) : null,
                in.hasDay() ? new DayCodec(clock).read(in.getDay()) : DayProgress.NONE);
    }

    Map<Long, RowDigest> written(StoredState in) {
        Map<Long, RowDigest> rows = new HashMap<>();
        for (StoredStop stop : in.getStopsList()) {
            if (stop.hasRow()) {
                rows.put(stop.getKey(), read(stop.getRow()));
            }
        }
        return rows;
    }

    private StoredStop.Builder write(StopProgress stop) {
        StoredStop.Builder out = StoredStop.newBuilder()
                .setDoor(stop.door().bits())
                .setUnassigned(!stop.assigned())
                .setTurnValue(TURNS.indexOf(stop.turn()))
                .setDeparted(stop.visit().departed())
                .setNear(stop.approach().near())
                .setPassedBy(stop.approach().passedBy())
                .setPassedInTurn(stop.approach().passedInTurn())
                .setProvisional(stop.visit().provisional())
                .setEarlierAttempts(stop.attempt() - 1)
                .setPickupWaitSeconds((int) stop.pickupWait().toSeconds());
        clock.set(stop.approach().nearUntil(), out::setNearUntil);
        clock.set(stop.visit().returnedAt(), out::setReturnedAt);
        if (stop.finding() != null) {
            out.setFinding(write(stop.finding()));
        }
        clock.set(stop.visit().arrivedAt(), out::setArrivedAt);
        clock.set(stop.visit().stayedUntil(), out::setStayedUntil);
        clock.set(stop.closedAt(), out::setClosedAt);
        if (stop.naming() != null) {
            out.setNaming(span(stop.naming()));
        }
        return stop.approach().closestM() == Approach.UNMEASURED
                ? out
                : out.setClosestM(stop.approach().closestM());
    }

    private StopProgress read(StoredStop in) {
        return new StopProgress(
                new DoorMark((short) in.getDoor()),
                !in.getUnassigned(),
                new Visit(
                        clock.timeIf(in.hasArrivedAt(), in.getArrivedAt()),
                        clock.timeIf(in.hasReturnedAt(), in.getReturnedAt()),
                        clock.timeIf(in.hasStayedUntil(), in.getStayedUntil()),
                        in.getDeparted(),
                        in.getProvisional()),
                in.hasNaming() ? naming(in.getNaming()) : null,
                TURNS.get(in.getTurnValue()),
                new Approach(
                        in.getNear(),
                        clock.timeIf(in.hasNearUntil(), in.getNearUntil()),
                        in.getPassedBy(),
                        in.getPassedInTurn(),
                        in.hasClosestM() ? in.getClosestM() : Approach.UNMEASURED),
                1 + in.getEarlierAttempts(),
                Duration.ofSeconds(in.getPickupWaitSeconds()),
                clock.timeIf(in.hasClosedAt(), in.getClosedAt()),
                in.hasFinding() ? read(in.getFinding()) : null);
    }

    private StoredFinding.Builder write(Finding finding) {
        StoredFinding.Builder out = StoredFinding.newBuilder().setPresenceValue(PRESENCES.indexOf(finding.presence()));
        clock.set(finding.arrivedAt(), out::setArrivedAt);
        clock.set(finding.madeAt(), out::setMadeAt);
        return out;
    }

    private Finding read(StoredFinding in) {
        return new Finding(
                PRESENCES.get(in.getPresenceValue()),
                clock.timeIf(in.hasArrivedAt(), in.getArrivedAt()),
                clock.time(in.getMadeAt()));
    }

    private StoredDigest.Builder write(RowDigest digest) {
        StoredDigest.Builder out = StoredDigest.newBuilder()
                .setLevelValue(LEVELS.indexOf(digest.level()))
                .setFacts(digest.facts())
                .setMotion(digest.motion())
                .setApproachedIn(digest.announced().approachedIn())
                .setDelayValue(
                        digest.announced().delay() == null
                                ? 0
                                : 1 + DELAYS.indexOf(digest.announced().delay()))
                .setEdition(digest.edition())
                .setCalculatedAtS(clock.seconds(digest.calculatedAt()));
        clock.setSeconds(digest.arrival(), out::setArrivalS);
        clock.setSeconds(digest.announced().arrival(), out::setAnnouncedArrivalS);
        return out;
    }

    private RowDigest read(StoredDigest in) {
        return new RowDigest(
                LEVELS.get(in.getLevelValue()),
                in.getFacts(),
                in.getMotion(),
                in.hasArrivalS() ? clock.second(in.getArrivalS()) : null,
                new Announced(
                        in.hasAnnouncedArrivalS() ? clock.second(in.getAnnouncedArrivalS()) : null,
                        in.getApproachedIn(),
                        in.getDelayValue() == 0 ? null : DELAYS.get(in.getDelayValue() - 1)),
                clock.second(in.getCalculatedAtS()),
                in.getEdition());
    }

    private StoredSpan.Builder span(Naming naming) {
        return StoredSpan.newBuilder().setSince(clock.millis(naming.since())).setUntil(clock.millis(naming.until()));
    }

    private Naming naming(StoredSpan span) {
        return new Naming(clock.time(span.getSince()), clock.time(span.getUntil()));
    }
}
