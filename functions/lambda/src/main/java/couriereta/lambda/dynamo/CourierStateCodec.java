package couriereta.lambda.dynamo;

import com.google.protobuf.InvalidProtocolBufferException;
import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.courier.PhoneHealth;
import couriereta.courier.UnconfirmedJumps;
import couriereta.estimate.Habits;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.lambda.dynamo.proto.StoredSighting;
import couriereta.lambda.dynamo.proto.StoredState;
import couriereta.route.StopProgress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;

/** A courier's state as the Protocol Buffers message of {@code state.proto}. */
public final class CourierStateCodec {
    private CourierStateCodec() {}

    /** A state before it is turned into bytes. A message that follows another adds to it, so the stops can be exchanged without coding the rest again. */
    record Message(StateClock clock, StoredState rest, StoredState stops) {
        Message with(Map<Long, StopProgress> progress, Map<Long, RowDigest> written) {
            return new Message(clock, rest, new ProgressCodec(clock).write(progress, written));
        }

        int size() {
            return rest.getSerializedSize() + stops.getSerializedSize();
        }

        byte[] toBytes() {
            return ByteBuffer.allocate(size())
                    .put(rest.toByteArray())
                    .put(stops.toByteArray())
                    .array();
        }
    }

    public static byte[] encode(CourierState state) {
        return withoutStops(state).with(state.route().stops(), state.written()).toBytes();
    }

    static Message withoutStops(CourierState state) {
        StateClock clock = new StateClock(state.lastReceivedAt());
        StoredState.Builder out = StoredState.newBuilder()
                .setLastReceivedAt(state.lastReceivedAt().toEpochMilli())
                .setBreakerOpen(state.breaker().open())
                .setRejectionsInRow(state.breaker().rejectionsInRow());
        for (Sighting sighting : state.sightings()) {
            StoredSighting.Builder stored = StoredSighting.newBuilder()
                    .setPoint(clock.point(sighting.waypoint()))
                    .setSpeedKmh(sighting.speedKmh());
            for (double number : PaceCodec.encode(sighting.pace())) {
                stored.addPace(number);
            }
            Optional.ofNullable(sighting.deliveryId()).ifPresent(stored::setDeliveryId);
            out.addSightings(stored);
        }
        Optional.ofNullable(state.newest())
                .map(Sighting::courierId)
                .filter(spelling -> !spelling.equals(state.courierId()))
                .ifPresent(out::setSpelling);
        state.breaker().goodInRow().forEach(time -> out.addGoodInRow(clock.millis(time)));
        state.jumps().waypoints().forEach(jump -> out.addJumps(clock.point(jump)));
        new RecordsCodec(clock).write(state.recentFixes(), state.log(), out);
        new ProgressCodec(clock).write(state.route(), out);
        if (!state.phone().equals(PhoneHealth.WELL)) {
            out.setPhone(new PhoneCodec(clock).write(state.phone()));
        }
        if (!state.habits().equals(Habits.NONE)) {
            out.setHabits(new HabitsCodec(clock).write(state.habits()));
        }
        Optional.ofNullable(state.incident()).map(new DayCodec(clock)::write).ifPresent(out::setIncident);
        return new Message(clock, out.build(), StoredState.getDefaultInstance());
    }

    /** Bytes that are not a state are a {@link RuntimeException}. */
    public static CourierState decode(String courierId, long version, byte[] state) {
        StoredState in;
        try {
            in = StoredState.parseFrom(state);
        } catch (InvalidProtocolBufferException notAState) {
            throw new IllegalArgumentException(notAState);
        }
        StateClock clock = new StateClock(RangeCheck.time(in.getLastReceivedAt()));
        RecordsCodec records = new RecordsCodec(clock);
        ProgressCodec progress = new ProgressCodec(clock);
        return new CourierState(
                courierId,
                version,
                clock.base(),
                Lists.map(
                        in.getSightingsList(),
                        fix -> new Sighting(
                                in.hasSpelling() ? in.getSpelling() : courierId,
                                fix.hasDeliveryId() ? fix.getDeliveryId() : null,
                                clock.time(fix.getPoint().getTime()),
                                StateClock.position(fix.getPoint()),
                                RangeCheck.number(fix.getSpeedKmh()),
                                PaceCodec.decode(fix.getPaceList()))),
                in.hasPhone() ? new PhoneCodec(clock).read(in.getPhone()) : PhoneHealth.WELL,
                new Breaker(
                        in.getBreakerOpen(), in.getRejectionsInRow(), Lists.map(in.getGoodInRowList(), clock::time)),
                new UnconfirmedJumps(Lists.map(in.getJumpsList(), clock::waypoint)),
                records.fixes(in.getRecentFixes()),
                records.log(in),
                progress.route(in),
                in.hasHabits() ? new HabitsCodec(clock).read(in.getHabits()) : Habits.NONE,
                progress.written(in),
                in.hasIncident() ? new DayCodec(clock).read(in.getIncident()) : null);
    }
}
