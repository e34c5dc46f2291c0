package couriereta.lambda.legacy;

import static java.util.Objects.requireNonNullElse;

import couriereta.courier.Breaker;
import couriereta.courier.ClockError;
import couriereta.courier.CourierState;
import couriereta.courier.PhoneHealth;
import couriereta.courier.RecentFixes;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.RememberedFix;
import couriereta.courier.TwoPhones;
import couriereta.courier.UnconfirmedJumps;
import couriereta.estimate.Announced;
import couriereta.estimate.Habits;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.lambda.dynamo.Cbor;
import couriereta.lambda.dynamo.HabitsCodec;
import couriereta.lambda.dynamo.PaceCodec;
import couriereta.lambda.dynamo.ProgressCodec;
import couriereta.lambda.dynamo.RangeCheck;
import couriereta.route.Approach;
import couriereta.route.DayProgress;
import couriereta.route.DoorMark;
import couriereta.route.Naming;
import couriereta.route.RouteProgress;
import couriereta.route.Stay;
import couriereta.route.StopProgress;
import couriereta.route.Visit;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a state of formats 1 to 4. It is a sequence of CBOR values in the order that they are read here, and each format is the one
 * before with a numbered part after it. Formats 3 and 4 are there only for a courier who needed them.
 */
final class OldStateCodec {
    private static final RecordPosition ZERO = new RecordPosition(0, 0, 0);

    private final Cbor.Reader in;
    private final Instant lastReceivedAt;
    private final Map<Long, RowDigest> written = new HashMap<>();

    /** The start of a stay that was too short to count yet. */
    private @Nullable Instant stayingSince;

    private OldStateCodec(Cbor.Reader in) {
        this.in = in;
        lastReceivedAt = in.time();
    }

    /** Bytes that are not such a state are a {@link RuntimeException}. */
    static CourierState decode(String spelling, long version, byte[] state) {
        return new OldStateCodec(new Cbor.Reader(state).expectFormat(1)).state(spelling, version);
    }

    private CourierState state(String courierId, long version) {
        List<Sighting> sightings = in.list(() -> sighting(courierId));
        Breaker breaker = new Breaker(in.flag(), in.count(), in.list(in::time));
        UnconfirmedJumps jumps = new UnconfirmedJumps(in.list(this::waypoint));
        List<RememberedFix> recent = new ArrayList<>();
        RememberedFix last = new RememberedFix(0, 0, ZERO);
        for (long left = in.whole(); left > 0; left--) {
            last = new RememberedFix(
                    in.whole() ^ last.deliveryKey(), in.whole() + last.eventMillis(), after(last.position()));
            recent.add(last);
        }
        List<RedeliveryLog.Cursor> cursors = in.list(() -> new RedeliveryLog.Cursor(after(ZERO), in.time()));
        List<RedeliveryLog.Refusal> refusals =
                in.list(() -> new RedeliveryLog.Refusal(after(ZERO), in.flag() ? Reason.FAULTY_DEVICE : Reason.JUMP));
        RedeliveryLog log = new RedeliveryLog(cursors, refusals, List.of(), List.of());
        RouteProgress route = RouteProgress.NONE;
        PhoneHealth phone = PhoneHealth.WELL;
        Habits habits = Habits.NONE;
        while (in.hasMore()) {
            switch (in.count()) {
                case 2 -> {
                    log = new RedeliveryLog(
                            cursors,
                            refusals,
                            in.list(() -> after(ZERO)),
                            in.list(() ->
                                    new RedeliveryLog.Mark(after(ZERO), in.optional(in::text), in.optional(in::time))));
                    route = route(
                            sightings.isEmpty()
                                    ? lastReceivedAt
                                    : sightings.get(0).eventTime());
                }
                case 3 -> {
                    String spelling = requireNonNullElse(in.optional(in::text), courierId);
                    sightings.replaceAll(sighting -> sighting.of(spelling));
                    phone = new PhoneHealth(
                            clock(), in.optional(this::twoPhones), in.count(), in.optional(in::text), null);
                }
                case 4 ->
                    habits = new Habits(
                            secondsBefore(),
                            secondsBefore(),
                            in.count(),
                            in.optional(this::mark),
                            ratio(),
                            ratio(),
                            recent.size());
                default -> throw new IllegalArgumentException("the state has a part that no release wrote");
            }
        }
        return new CourierState(
                Ids.fold(courierId),
                version,
                lastReceivedAt,
                sightings,
                phone,
                breaker,
                jumps,
                RecentFixes.of(recent),
                log,
                route,
                habits,
                written,
                null);
    }

    private Sighting sighting(String courierId) {
        Sighting sighting = new Sighting(
                courierId,
                in.optional(in::text),
                in.time(),
                in.position(),
                in.decimal(),
                PaceCodec.decode(in.list(in::decimal)));
        // A level, which the row has too.
        in.optional(in::text);
        return sighting;
    }

    private RouteProgress route(Instant newest) {
        Position haltedAt = in.optional(in::position);
        Naming latest = in.optional(this::naming);
        Map<Long, StopProgress> stops = new HashMap<>();
        for (long left = in.whole(); left > 0; left--) {
            long key = in.whole();
            stops.put(key, stop());
            written.compute(key, (same, none) -> in.optional(this::digest));
        }
        List<Stay> stays = haltedAt == null
                ? List.of()
                : List.of(Stay.at(haltedAt, requireNonNullElse(stayingSince, newest), newest));
        return new RouteProgress(
                stops, stays, haltedAt != null, false, latest, new DayProgress(null, newest, newest, null));
    }

    /** The flags are 1 assigned, 2 departed, 4 visited, 8 near and 16 passed by, with the turn above them. */
    private StopProgress stop() {
        int flags = in.count();
        Visit visit = Visit.NONE;
        if ((flags & 4) != 0) {
            stayingSince = Optional.ofNullable(in.optional(this::time)).orElse(stayingSince);
            visit = new Visit(in.optional(this::time), null, in.optional(this::time), (flags & 2) != 0, false);
        }
        return new StopProgress(
                new DoorMark((short) in.whole()),
                (flags & 1) != 0,
                visit,
                in.optional(this::naming),
                ProgressCodec.TURNS.get(flags >> 5),
                new Approach(
                        (flags & 8) != 0,
                        null,
                        (flags & 16) != 0,
                        (flags & 16) != 0,
                        requireNonNullElse(in.optional(in::count), Approach.UNMEASURED)),
                1,
                Duration.ZERO,
                in.optional(this::time),
                null);
    }

    /**
     * The marks are the level in two bits, 4 if approached, and above that the announced arrival: 0 for none, else {@code 2s + 1} for
     * {@code s} seconds after the arrival and {@code 2s} for before. The hash is not today's, so the row is written once more.
     */
    private RowDigest digest() {
        long marks = in.whole();
        int facts = (int) in.whole();
        Instant arrival = in.optional(() -> RangeCheck.time(1000 * (lastReceivedAt.getEpochSecond() + in.whole())));
        long offset = marks >> 3;
        Instant announced =
                offset == 0 || arrival == null ? null : arrival.plusSeconds(offset % 2 == 0 ? -offset / 2 : offset / 2);
        return new RowDigest(
                ProgressCodec.LEVELS.get((int) marks & 3),
                facts,
                0,
                arrival,
                new Announced(announced, (marks & 4) != 0 ? 1 : 0, null),
                Instant.EPOCH,
                0);
    }

    private ClockError clock() {
        return new ClockError(
                Duration.ofMillis(in.whole()),
                in.optional(() -> new ClockError.Suspect(Duration.ofMillis(in.whole()), in.time(), in.count())));
    }

    private TwoPhones twoPhones() {
        Supplier<TwoPhones.Source> source = () -> new TwoPhones.Source(waypoint(), in.position());
        return new TwoPhones(source.get(), source.get(), in.flag(), in.count(), in.flag(), in.optional(in::time));
    }

    private Habits.Mark mark() {
        return new Habits.Mark(
                HabitsCodec.KINDS.get(in.count()),
                secondsBefore(),
                RangeCheck.position(in.whole() / Habits.Mark.PER_DEGREE, in.whole() / Habits.Mark.PER_DEGREE));
    }

    private Habits.Ratio ratio() {
        return new Habits.Ratio(in.count(), in.count());
    }

    private RecordPosition after(RecordPosition before) {
        return new RecordPosition((int) in.whole() + before.partition(), in.whole() + before.offset(), in.count());
    }

    private Waypoint waypoint() {
        return new Waypoint(in.time(), in.position());
    }

    private Naming naming() {
        return new Naming(time(), time());
    }

    private Instant time() {
        return RangeCheck.time(lastReceivedAt.toEpochMilli() + in.whole());
    }

    private Instant secondsBefore() {
        return RangeCheck.time(1000 * (lastReceivedAt.getEpochSecond() - in.whole()));
    }
}
