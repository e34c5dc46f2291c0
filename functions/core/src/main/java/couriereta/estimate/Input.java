package couriereta.estimate;

import couriereta.text.Labelled;

/** What the trees are told of a {@link Situation}. A file names its inputs, so this list may grow, but none may change its meaning. */
public enum Input implements Labelled {
    UNLEARNED_MINUTES("the estimate without the trees"),
    STRAIGHT_KM("straight distance"),
    ROUTE_KM("distance along the route"),
    NEXT_KM("distance to the next door"),
    LAST_LEG_KM("length of the last leg"),
    NORTH_KM("direction, northward"),
    EAST_KM("direction, eastward"),
    LAT("courier's latitude"),
    LON("courier's longitude"),
    DOOR_LAT("door's latitude"),
    DOOR_LON("door's longitude"),
    HOUR("time of day"),
    WEEKDAY("day of the week"),
    DOORS_AHEAD("doors ahead"),
    STOPS_AHEAD("stops ahead"),
    STOPS_OPEN("open stops"),
    STOPS_NEARER("stops that are nearer"),
    STOPS_AT_DOOR("stops at the same door"),
    SEQUENCED("whether the order is given"),
    STATED_MINUTES("service time ahead"),
    PICKUPS_AHEAD("pickups ahead"),
    PICKUP("being a pickup"),
    WINDOW_MINUTES("time until the window"),
    VEHICLE_KMH("vehicle type"),
    SPEED_KMH("speed now"),
    RECENT_KMH("recent speed"),
    CRUISE_KMH("cruising speed"),
    UNDER_WAY_KMH("speed while moving"),
    UNEVENNESS("unevenness of speed"),
    STILL_MINUTES("standstill"),
    CLOSING_KM("closing on the door"),
    WAKE_KM("distance covered lately"),
    SILENT_MINUTES("time since the last fix"),
    AT_DOOR_MINUTES("time at this door so far"),
    LEG_MINUTES("time since the last door"),
    LEG_PROGRESS_KM("progress since the last door"),
    SHIFT_MINUTES("time into the shift"),
    DOORS_MADE("doors made this shift"),
    MINUTES_PER_DOOR("minutes a door this shift"),
    DOOR_FACTOR("courier's own door time"),
    TRAVEL_FACTOR("courier's own pace"),
    ROUTE_AGE_MINUTES("time since the route grew"),
    PAUSE_MINUTES("breaks ahead"),
    ROUTE_MINUTES("the estimate for the last door"),
    DOORS_BEFORE_CHOICE("doors that must come first"),
    CHOICE_DOORS("doors whose order is a guess"),
    CHOICE_MINUTES("the mean estimate for those doors"),
    SCANS_ONLY("a phone that reports only at doors"),
    STOP_AGE_MINUTES("time since the stop was given"),
    OLDER_SHARE("share of older stops"),
    NEIGHBOURS("stops around the door"),
    CENTRE_KM("door's way to the stops' centre"),
    COURIER_CENTRE_KM("courier's way to the stops' centre");

    private final String title;

    Input(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Its index in an array of inputs. That is never stored. */
    @SuppressWarnings("EnumOrdinal")
    public int place() {
        return ordinal();
    }
}
