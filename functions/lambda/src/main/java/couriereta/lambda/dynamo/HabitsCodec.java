package couriereta.lambda.dynamo;

import couriereta.estimate.Habits;
import couriereta.geo.Waypoint;
import couriereta.lambda.dynamo.proto.StoredHabits;

/** The part of a stored state that is the courier's {@link Habits}. */
record HabitsCodec(StateClock clock) {
    StoredHabits.Builder write(Habits habits) {
        StoredHabits.Builder out = StoredHabits.newBuilder()
                .setSinceS(clock.seconds(habits.since()))
                .setRouteGrewAtS(clock.seconds(habits.routeGrewAt()))
                .setDoorsMade(habits.doorsMade())
                .setLegsTakenSeconds(habits.legs().takenSeconds())
                .setLegsExpectedSeconds(habits.legs().expectedSeconds())
                .setDoorsTakenSeconds(habits.doors().takenSeconds())
                .setDoorsExpectedSeconds(habits.doors().expectedSeconds());
        Habits.Mark mark = habits.mark();
        return mark == null
                ? out
                : out.setMarkKind(StoredHabits.Kind.valueOf(mark.kind().name()))
                        .setMark(clock.point(new Waypoint(mark.at(), mark.position())));
    }

    Habits read(StoredHabits in) {
        Waypoint mark = clock.waypoint(in.getMark());
        return new Habits(
                clock.second(in.getSinceS()),
                clock.second(in.getRouteGrewAtS()),
                in.getDoorsMade(),
                in.hasMark()
                        ? new Habits.Mark(
                                Habits.Mark.Kind.valueOf(in.getMarkKind().name()), mark.eventTime(), mark.position())
                        : null,
                new Habits.Ratio(in.getLegsTakenSeconds(), in.getLegsExpectedSeconds()),
                new Habits.Ratio(in.getDoorsTakenSeconds(), in.getDoorsExpectedSeconds()));
    }
}
