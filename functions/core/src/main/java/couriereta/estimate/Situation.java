package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Vehicle;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A courier on the way to one door of their route, as a {@link LearnedModel} sees it. Training and serving both take their
 * inputs from here. The promise is left out on purpose.
 *
 * @param from what times are counted from: the newest fix, and any whole minutes of silence since
 * @param unlearned when the estimator by itself expects the courier there
 */
public record Situation(Courier courier, Ahead ahead, Choice choice, Door door, Instant from, Instant unlearned) {
    /** For an input that does not apply. */
    private static final double ABSENT = -1;

    /**
     * What holds for all doors of the route.
     *
     * @param atDoorSince of the door that they are at
     * @param silent for how long, unless they are lost and so taken to be setting off now
     * @param centre of the open stops
     */
    record Courier(
            Sighting sighting,
            Habits habits,
            Duration silent,
            @Nullable Instant atDoorSince,
            int stopsOpen,
            double nextKm,
            Position centre,
            Instant lastDoorDue) {}

    /** What comes before the door. Distances are straight, from door to door. */
    record Ahead(int doors, int stops, int pickups, Duration stated, double routeKm, double lastLegKm) {}

    /**
     * The doors among which the courier is free to choose this one; it alone, if the order is given.
     *
     * @param after how many doors come before all of them
     * @param middle the mean of the estimator's times for them, which depends little on how their order was guessed
     */
    record Choice(int after, int doors, Instant middle) {}

    /**
     * @param nearer how many open stops are closer to the courier
     * @param older how many were given to the courier before this one
     * @param neighbours how many other stops of the choice are within a short walk
     */
    record Door(
            Position position,
            int stops,
            int nearer,
            int older,
            int neighbours,
            Instant givenAt,
            Duration paused,
            boolean sequenced,
            boolean pickup,
            @Nullable Instant opens,
            @Nullable Vehicle vehicle) {}

    public Position destination() {
        return door.position();
    }

    /** Whether the phone reports only at doors. */
    public boolean hasScansOnly() {
        return courier.habits().reportsOnlyAtDoors();
    }

    double unlearnedMinutes() {
        return Math.max(0, minutes(from, unlearned));
    }

    /** By the order of {@link Input}. {@code zone} is that of the hour and the weekday. */
    public float[] inputs(ZoneId zone) {
        ZonedDateTime local = from.atZone(zone);
        double straightKm = courier.sighting().position().kmTo(door.position());
        Input[] all = Input.values();
        float[] inputs = new float[all.length];
        for (Input input : all) {
            inputs[input.place()] = (float) valueOf(input, local, straightKm);
        }
        return inputs;
    }

    private double valueOf(Input input, ZonedDateTime local, double straightKm) {
        Position here = courier.sighting().position();
        Position there = door.position();
        Pace pace = courier.sighting().pace();
        Habits habits = courier.habits();
        Habits.Mark mark = habits.mark();
        return switch (input) {
            case UNLEARNED_MINUTES -> unlearnedMinutes();
            case STRAIGHT_KM -> straightKm;
            case ROUTE_KM -> ahead.routeKm();
            case NEXT_KM -> courier.nextKm();
            case LAST_LEG_KM -> ahead.lastLegKm();
            case NORTH_KM -> Math.copySign(here.kmTo(new Position(there.lat(), here.lon())), there.lat() - here.lat());
            case EAST_KM -> Math.copySign(here.kmTo(new Position(here.lat(), there.lon())), there.lon() - here.lon());
            case LAT -> here.lat();
            case LON -> here.lon();
            case DOOR_LAT -> there.lat();
            case DOOR_LON -> there.lon();
            case HOUR -> local.getHour() + local.getMinute() / 60.0;
            case WEEKDAY -> local.getDayOfWeek().getValue();
            case DOORS_AHEAD -> ahead.doors();
            case STOPS_AHEAD -> ahead.stops();
            case STOPS_OPEN -> courier.stopsOpen();
            case STOPS_NEARER -> door.nearer();
            case STOPS_AT_DOOR -> door.stops();
            case SEQUENCED -> door.sequenced() ? 1 : 0;
            case STATED_MINUTES -> ahead.stated().toMillis() / 60_000.0;
            case PICKUPS_AHEAD -> ahead.pickups();
            case PICKUP -> door.pickup() ? 1 : 0;
            case WINDOW_MINUTES -> door.opens() == null ? ABSENT : Math.max(0, minutes(from, door.opens()));
            case VEHICLE_KMH -> door.vehicle() == null ? ABSENT : door.vehicle().usualKmh();
            case SPEED_KMH -> courier.sighting().speedKmh();
            case RECENT_KMH -> pace.recentKmh();
            case CRUISE_KMH -> pace.cruiseKmh();
            case UNDER_WAY_KMH -> pace.underWay().kmh();
            case UNEVENNESS -> pace.unevenness();
            case STILL_MINUTES -> pace.stillMinutes();
            case CLOSING_KM -> pace.wake().kmTo(there) - straightKm;
            case WAKE_KM -> pace.wake().kmTo(here);
            case SILENT_MINUTES -> (double) courier.silent().toMinutes();
            case AT_DOOR_MINUTES -> courier.atDoorSince() == null ? ABSENT : minutesSince(courier.atDoorSince());
            case LEG_MINUTES -> mark == null ? ABSENT : minutesSince(mark.at());
            case LEG_PROGRESS_KM -> mark == null ? 0 : mark.position().kmTo(there) - straightKm;
            case SHIFT_MINUTES -> minutesSince(habits.since());
            case DOORS_MADE -> habits.doorsMade();
            case MINUTES_PER_DOOR ->
                habits.doorsMade() == 0 ? ABSENT : minutesSince(habits.since()) / habits.doorsMade();
            case DOOR_FACTOR -> habits.doorFactor();
            case TRAVEL_FACTOR -> habits.travelFactor();
            case ROUTE_AGE_MINUTES -> minutesSince(habits.routeGrewAt());
            case PAUSE_MINUTES -> door.paused().toMillis() / 60_000.0;
            case ROUTE_MINUTES -> Math.max(0, minutes(from, courier.lastDoorDue()));
            case DOORS_BEFORE_CHOICE -> choice.after();
            case CHOICE_DOORS -> choice.doors();
            case CHOICE_MINUTES -> Math.max(0, minutes(from, choice.middle()));
            case SCANS_ONLY -> hasScansOnly() ? 1 : 0;
            case STOP_AGE_MINUTES -> minutesSince(door.givenAt());
            case OLDER_SHARE -> (double) door.older() / courier.stopsOpen();
            case NEIGHBOURS -> door.neighbours();
            case CENTRE_KM -> courier.centre().kmTo(there);
            case COURIER_CENTRE_KM -> courier.centre().kmTo(here);
        };
    }

    private double minutesSince(Instant time) {
        return time.equals(Instant.EPOCH) ? ABSENT : Math.max(0, minutes(time, from));
    }

    private static double minutes(Instant start, Instant end) {
        return (end.toEpochMilli() - start.toEpochMilli()) / 60_000.0;
    }
}
