package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.courier.PhoneHealth;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.Remembered;
import couriereta.courier.UnconfirmedJumps;
import couriereta.estimate.Habits;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.geo.Waypoint;
import couriereta.route.RouteProgress;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A courier's state as it is stored: a sequence of CBOR values, whose layout is in docs/tables.md. Each format is the one
 * before with more values after it, so a function that is still on the older release, halfway through a deployment, reads the
 * part that it knows. Remembered fixes are stored as differences, which keeps a usual state within one write unit.
 */
public final class CourierStateCodec {
    private static final int FIRST_PART = 1;
    private static final int SECOND_PART = 2;
    private static final int THIRD_PART = 3;
    private static final int FOURTH_PART = 4;
    private static final RecordPosition ZERO = new RecordPosition(0, 0, 0);
    private static final Remembered BEFORE_FIRST = new Remembered(0, 0, ZERO);

    private CourierStateCodec() {}

    public static byte[] encode(CourierState state) {
        Cbor.Writer out = new Cbor.Writer().whole(FIRST_PART).time(state.lastReceivedAt());
        out.list(state.sightings(), sighting -> write(sighting, out));
        out.flag(state.breaker().open())
                .whole(state.breaker().rejectionsInRow())
                .list(state.breaker().goodInRow(), out::time);
        out.list(state.jumps().waypoints(), jump -> out.time(jump.eventTime()).position(jump.position()));
        out.whole(state.recentFixes().size());
        Remembered before = BEFORE_FIRST;
        for (Remembered fix : state.recentFixes()) {
            out.whole(fix.deliveryKey() ^ before.deliveryKey()).whole(fix.eventMillis() - before.eventMillis());
            write(fix.position(), before.position(), out);
            before = fix;
        }
        RedeliveryLog log = state.log();
        out.list(log.cursors(), cursor -> write(cursor.last(), ZERO, out).time(cursor.latestRecordTime()));
        out.list(
                log.refusals(),
                refusal -> write(refusal.position(), ZERO, out).whole(refusal.reason() == Reason.JUMP ? 0 : 1));

        out.whole(SECOND_PART).list(log.duplicates(), position -> write(position, ZERO, out));
        out.list(
                log.marks(),
                mark -> write(mark.from(), ZERO, out)
                        .optional(mark.stopId(), out::text)
                        .optional(mark.clock(), out::time));
        new ProgressCodec(state.lastReceivedAt()).write(state.route(), state.written(), out);
        Sighting newest = state.newest();
        String spelling = newest == null || newest.courierId().equals(state.courierId()) ? null : newest.courierId();
        if (spelling != null || !state.phone().equals(PhoneHealth.WELL)) {
            PhoneCodec.write(state.phone(), out.whole(THIRD_PART).optional(spelling, out::text));
        }
        if (!state.habits().equals(Habits.NONE)) {
            new HabitsCodec(state.lastReceivedAt()).write(state.habits(), out.whole(FOURTH_PART));
        }
        return out.toBytes();
    }

    /** Bytes that are not a state in a known format are a {@link RuntimeException}. */
    public static CourierState decode(String courierId, long version, byte[] state) {
        Cbor.Reader in = new Cbor.Reader(state);
        if (in.whole() != FIRST_PART) {
            throw new IllegalArgumentException("the state is in a format from a later release");
        }
        Instant lastReceivedAt = in.time();
        List<Sighting> sightings = in.list(() -> readSighting(courierId, in));
        Breaker breaker = new Breaker(in.flag(), (int) in.whole(), in.list(in::time));
        UnconfirmedJumps jumps = new UnconfirmedJumps(in.list(() -> new Waypoint(in.time(), in.position())));
        List<Remembered> recent = new ArrayList<>();
        Remembered before = BEFORE_FIRST;
        for (long left = in.whole(); left > 0; left--) {
            before = new Remembered(
                    in.whole() ^ before.deliveryKey(), in.whole() + before.eventMillis(), read(before.position(), in));
            recent.add(before);
        }
        List<RedeliveryLog.Cursor> cursors = in.list(() -> new RedeliveryLog.Cursor(read(ZERO, in), in.time()));
        List<RedeliveryLog.Refusal> refusals = in.list(
                () -> new RedeliveryLog.Refusal(read(ZERO, in), in.whole() == 0 ? Reason.JUMP : Reason.FAULTY_DEVICE));

        List<RecordPosition> duplicates = List.of();
        List<RedeliveryLog.Mark> marks = List.of();
        RouteProgress route = RouteProgress.NONE;
        Map<Long, RowDigest> written = new HashMap<>();
        if (in.hasMore() && in.whole() == SECOND_PART) {
            duplicates = in.list(() -> read(ZERO, in));
            marks = in.list(() -> new RedeliveryLog.Mark(read(ZERO, in), in.optional(in::text), in.optional(in::time)));
            route = new ProgressCodec(lastReceivedAt).read(in, written);
        }
        PhoneHealth phone = PhoneHealth.WELL;
        long part = nextPart(in);
        if (part == THIRD_PART) {
            String spelling = requireNonNullElse(in.optional(in::text), courierId);
            sightings =
                    sightings.stream().map(sighting -> sighting.of(spelling)).toList();
            phone = PhoneCodec.read(in);
            part = nextPart(in);
        }
        Habits habits = part == FOURTH_PART ? new HabitsCodec(lastReceivedAt).read(in) : Habits.NONE;
        RedeliveryLog log = new RedeliveryLog(cursors, refusals, duplicates, marks);
        return new CourierState(
                Ids.fold(courierId),
                version,
                lastReceivedAt,
                sightings,
                phone,
                breaker,
                jumps,
                recent,
                log,
                route,
                habits,
                written);
    }

    private static long nextPart(Cbor.Reader in) {
        return in.hasMore() ? in.whole() : 0;
    }

    /** The last value is where format 1 kept a level. The row has it too. */
    private static void write(Sighting sighting, Cbor.Writer out) {
        out.optional(sighting.deliveryId(), out::text)
                .time(sighting.eventTime())
                .position(sighting.position())
                .decimal(sighting.speedKmh())
                .decimals(PaceCodec.encode(sighting.pace()))
                .optional(null, out::text);
    }

    private static Sighting readSighting(String courierId, Cbor.Reader in) {
        Sighting sighting = new Sighting(
                courierId,
                in.optional(in::text),
                in.time(),
                in.position(),
                in.decimal(),
                PaceCodec.decode(in.decimals()));
        in.optional(in::text);
        return sighting;
    }

    private static Cbor.Writer write(RecordPosition position, RecordPosition before, Cbor.Writer out) {
        return out.whole(position.partition() - before.partition())
                .whole(position.offset() - before.offset())
                .whole(position.index());
    }

    private static RecordPosition read(RecordPosition before, Cbor.Reader in) {
        return new RecordPosition(
                (int) in.whole() + before.partition(), in.whole() + before.offset(), (int) in.whole());
    }
}
