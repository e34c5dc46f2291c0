package couriereta.estimate;

import couriereta.route.Vehicle;
import java.time.Duration;

/** Travel time from the courier's {@link Pace}: a blend of stop-and-go and steady travel, plus any standstill. */
record AdaptiveEstimator(double urbanFactor, Duration usualDoorTime, Calibration calibration, Priors tracked)
        implements Estimator {
    /** In town, time grows with the root of distance: long trips take fast roads, and the last stretch is slow. */
    private static final double MINUTES_PER_ROOT_KM = 4.55;

    private static final double PARKING_MINUTES = 0.5;
    /** Keeps the last metres from swinging the ratio of two distances. */
    private static final double CLOSING_SLACK_KM = 0.3;

    /** The urban factor allows for wrong turns and one-way loops, which a courier who holds a speed is not making. */
    private static final double DIRECT_SHARE = 0.85;

    private static final double SLOWEST_KMH = 3;
    private static final double APPROACH_MINUTES_PER_ROOT_KM = 1.25;
    private static final double LONGEST_APPROACH_MINUTES = 3;

    /** A standstill tends to last about as long again, and longer in slow traffic. */
    private static final double WAIT_PER_STILL_MINUTE = 0.8;

    private static final double LONGEST_WAIT_MINUTES = 24;

    /** Knowing a bike's or a walker's usual speed is worth as much as watching them move for this long. */
    private static final double VEHICLE_MINUTES = 1;

    /** And a van's for this long, since traffic varies from street to street. */
    private static final double TOWN_SPEED_MINUTES = 10;

    /** Of the time in town; the rest is spent at lights. */
    private static final double MOVING_SHARE = 0.8;

    private static final double PASSING_SHARE_AHEAD = 0.5;

    /** In a straight line. From half of this on, a hop gives way to a trip through town. */
    private static final double LONGEST_HOP_KM = 1.5;

    private static final double HOP_MINUTES = 0.25;
    private static final Spread UNKNOWN_LEG = new Spread(1, 0.55, 1.5);
    private static final Spread KNOWN_LEG = new Spread(1, 0.75, 1.25);
    private static final double QUICK_DOOR = 0.4;
    private static final double SLOW_DOOR = 2.2;

    /** Minutes, before calibration. */
    private record Spread(double likely, double earliest, double latest) {
        Spread times(double factor) {
            return new Spread(likely * factor, earliest * factor, latest * factor);
        }

        Spread toward(Spread other, double share) {
            return new Spread(
                    likely + share * (other.likely - likely),
                    earliest + share * (other.earliest - earliest),
                    latest + share * (other.latest - latest));
        }
    }

    @Override
    public Priors priors(Habits habits) {
        return habits.reportsOnlyAtDoors() ? Priors.WEAK : tracked;
    }

    @Override
    public Travel travel(Leg leg) {
        double straightKm = leg.from().kmTo(leg.to());
        double roadKm = straightKm * calibration.urbanFactor(leg.zone(), urbanFactor);
        Pace pace = leg.pace();
        Spread moving = leg.underWay() && !isHop(leg, lengthKm(leg, straightKm))
                ? moving(leg, straightKm, roadKm)
                : ahead(leg, straightKm, roadKm);
        double wait = waitMinutes(straightKm, pace);
        Calibration.Factors factors = calibration.factors(leg.zone(), leg.departure(), straightKm);
        double likely = (moving.likely() + wait) * factors.time();
        double earliest = (moving.earliest() + wait / 4) * factors.time() * factors.earliest();
        double latest = (moving.latest() + wait * 2) * factors.time() * factors.latest();
        return new Travel(time(likely), time(Math.min(earliest, likely)), time(Math.max(latest, likely)));
    }

    @Override
    public Travel unstatedDoorTime(Habits habits) {
        double minutes = usualDoorTime.toMillis() / 60_000.0 * priors(habits).doorFactor(habits, usualDoorTime);
        return new Travel(time(minutes), time(minutes * QUICK_DOOR), time(minutes * SLOW_DOOR));
    }

    private Spread moving(Leg leg, double straightKm, double roadKm) {
        Pace pace = leg.pace();
        Vehicle vehicle = leg.vehicle();
        if (vehicle != null && vehicle.setsItsOwnPace()) {
            return steady(roadKm, pace.kmhBy(vehicle, VEHICLE_MINUTES));
        }
        Spread inTown = stopAndGo(leg, straightKm, roadKm);
        if (leg.passes()) {
            inTown = inTown.toward(passing(roadKm, pace), leg.underWay() ? 1 : PASSING_SHARE_AHEAD);
        }
        Spread trip = inTown.toward(steady(roadKm, pace.recentKmh()), pace.steadiness());
        double lengthKm = lengthKm(leg, straightKm);
        return isHop(leg, lengthKm)
                ? hop(roadKm, pace).toward(trip, Math.max(0, 2 * lengthKm / LONGEST_HOP_KM - 1))
                : trip;
    }

    /** Whether it is a short way from one door to the next, with no main road to find and no new street to park in. */
    private boolean isHop(Leg leg, double lengthKm) {
        return priors(leg.habits()) == Priors.STEADY && !leg.passes() && lengthKm < LONGEST_HOP_KM;
    }

    /** From door to door; endless for a leg under way that began at none. */
    private static double lengthKm(Leg leg, double straightKm) {
        Habits.Mark last = leg.habits().mark();
        if (!leg.underWay()) {
            return straightKm;
        }
        return last == null || last.kind() == Habits.Mark.Kind.SET_OUT
                ? Double.POSITIVE_INFINITY
                : Math.max(last.position().kmTo(leg.to()), straightKm);
    }

    /** A fast main road says nothing of the side streets, but a slow courier is slow there too. */
    private static Spread hop(double roadKm, Pace pace) {
        double kmh = Math.min(Vehicle.VAN.usualKmh(), pace.kmhBy(Vehicle.VAN, TOWN_SPEED_MINUTES));
        return UNKNOWN_LEG.times(roadKm / kmh * 60 / MOVING_SHARE + HOP_MINUTES);
    }

    /** How the courier moves now gives way to how their earlier legs went, and the range narrows as it does. */
    private Spread ahead(Leg leg, double straightKm, double roadKm) {
        double known = priors(leg.habits()).travelKnown(leg.habits());
        double likely = moving(leg, straightKm, roadKm).likely();
        if (known > 0) {
            double own = moving(leg.atPar(), straightKm, roadKm).likely()
                    * leg.habits().travelFactor();
            likely = Math.pow(likely, 1 - known) * Math.pow(own, known);
        }
        return UNKNOWN_LEG.toward(KNOWN_LEG, known).times(likely);
    }

    /** With no door to find and no place to park, time goes with the distance. */
    private static Spread passing(double roadKm, Pace pace) {
        double minutes = roadKm / pace.kmhBy(Vehicle.VAN, TOWN_SPEED_MINUTES) * 60 / MOVING_SHARE;
        return new Spread(minutes, minutes * 0.6, minutes * 1.5 + 1);
    }

    @Override
    public boolean creditsSilence() {
        return false;
    }

    @Override
    public boolean givesRange() {
        return true;
    }

    private static Spread stopAndGo(Leg leg, double straightKm, double roadKm) {
        Pace pace = leg.pace();
        // Below 1 while the door gets nearer, 1 at a standstill, above 1 on the way elsewhere.
        double closing = (straightKm + CLOSING_SLACK_KM) / (pace.wake().kmTo(leg.to()) + CLOSING_SLACK_KM);
        double congestion = pace.congestion();
        double driving = MINUTES_PER_ROOT_KM * Math.sqrt(roadKm) * congestion * Math.max(0.5, Math.min(2, closing));
        double minutes = Math.max(driving + PARKING_MINUTES, directMinutes(roadKm, pace.cruiseKmh()));
        return new Spread(minutes, minutes * 0.5, minutes * (1 + 0.6 * congestion * congestion) + 2);
    }

    private static Spread steady(double roadKm, double speedKmh) {
        double minutes = directMinutes(roadKm, speedKmh);
        return new Spread(minutes, minutes * 0.65, minutes * 1.4 + 1);
    }

    private static double directMinutes(double roadKm, double speedKmh) {
        double approach = Math.min(LONGEST_APPROACH_MINUTES, APPROACH_MINUTES_PER_ROOT_KM * Math.sqrt(roadKm));
        return roadKm * DIRECT_SHARE / Math.max(SLOWEST_KMH, speedKmh) * 60 + approach;
    }

    /** Standing at the door is not being stuck. */
    private static double waitMinutes(double straightKm, Pace pace) {

        if (pace.stillMinutes() == 0) {
            return 0;
        }
        double minutes = pace.stillMinutes() * WAIT_PER_STILL_MINUTE * Math.pow(pace.congestion(), 1.5);
        return Math.min(LONGEST_WAIT_MINUTES, minutes) * awayFromDoor(straightKm);
    }

    /** 0 within GPS noise of the door, 1 at twice that. */
    private static double awayFromDoor(double straightKm) {
        return Math.max(0, Math.min(1, straightKm / Pace.NOISE_KM - 1));
    }

    private static Duration time(double minutes) {
        return Duration.ofMillis(Math.round(minutes * 60_000));
    }
}
