package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Announced;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.geo.Position;
import couriereta.route.Approach;
import couriereta.route.DoorMark;
import couriereta.route.Naming;
import couriereta.route.RouteProgress;
import couriereta.route.StopProgress;
import couriereta.route.Turn;
import couriereta.route.Visit;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The part of a courier's state that is about their stops. It grows with the route, so it is kept small.
 *
 * @param base what its times are counted from
 */
record ProgressCodec(Instant base) {
    private static final List<Turn> TURNS = List.of(Turn.IN_TURN, Turn.OVERTAKEN, Turn.SKIPPED);
    private static final List<RiskLevel> LEVELS =
            List.of(RiskLevel.OK, RiskLevel.MEDIUM, RiskLevel.HIGH, RiskLevel.CRITICAL);

    // Bits of a digest's marks.
    private static final int LEVEL_MASK = 3;
    private static final int APPROACHED = 4;
    private static final int OFFSET_SHIFT = 3;

    // Bits of a stop's flags. The turn is in those above them.
    private static final int ASSIGNED = 1;
    private static final int DEPARTED = 2;
    private static final int VISITED = 4;
    private static final int NEAR = 8;
    private static final int PASSED_BY = 16;
    private static final int TURN_SHIFT = 5;

    void write(RouteProgress route, Map<Long, RowDigest> written, Cbor.Writer out) {
        out.optional(route.haltedAt(), out::position).optional(route.latestNaming(), naming -> write(naming, out));
        out.list(List.copyOf(new TreeMap<>(route.stops()).entrySet()), entry -> {
            write(entry.getValue(), out.whole(entry.getKey()));
            out.optional(written.get(entry.getKey()), digest -> write(digest, out));
        });
    }

    /** Puts the stops' digests in {@code written}. */
    RouteProgress read(Cbor.Reader in, Map<Long, RowDigest> written) {
        Position haltedAt = in.optional(in::position);
        Naming latest = in.optional(() -> readNaming(in));
        Map<Long, StopProgress> stops = new HashMap<>();
        for (long left = in.whole(); left > 0; left--) {
            long key = in.whole();
            stops.put(key, readStop(in));
            written.compute(key, (same, none) -> in.optional(() -> readDigest(in)));
        }
        return new RouteProgress(stops, haltedAt, latest);
    }

    private void write(StopProgress stop, Cbor.Writer out) {
        Visit visit = stop.visit();
        boolean visited = !visit.equals(Visit.NONE);
        Consumer<Instant> time = at -> write(at, out);
        out.whole((stop.assigned() ? ASSIGNED : 0)
                | (visit.departed() ? DEPARTED : 0)
                | (visited ? VISITED : 0)
                | (stop.approach().near() ? NEAR : 0)
                | (stop.approach().passedBy() ? PASSED_BY : 0)
                | (TURNS.indexOf(stop.turn()) << TURN_SHIFT));
        if (visited) {
            out.optional(visit.stayingSince(), time)
                    .optional(visit.arrivedAt(), time)
                    .optional(visit.stayedUntil(), time);
        }
        int closestM = stop.approach().closestM();
        out.whole(stop.door().bits())
                .optional(stop.naming(), naming -> write(naming, out))
                .optional(closestM == Approach.UNMEASURED ? null : closestM, metres -> out.whole(metres))
                .optional(stop.closedAt(), time);
    }

    private StopProgress readStop(Cbor.Reader in) {
        int flags = (int) in.whole();
        Supplier<Instant> time = () -> readTime(in);
        Visit visit = (flags & VISITED) == 0
                ? Visit.NONE
                : new Visit(in.optional(time), in.optional(time), in.optional(time), (flags & DEPARTED) != 0);
        return new StopProgress(
                new DoorMark((short) in.whole()),
                (flags & ASSIGNED) != 0,
                visit,
                in.optional(() -> readNaming(in)),
                TURNS.get(flags >> TURN_SHIFT),
                new Approach(
                        (flags & NEAR) != 0,
                        (flags & PASSED_BY) != 0,
                        requireNonNullElse(in.optional(() -> (int) in.whole()), Approach.UNMEASURED)),
                in.optional(time));
    }

    private void write(RowDigest digest, Cbor.Writer out) {
        out.whole(marksOf(digest))
                .whole(digest.facts())
                .optional(digest.arrival(), arrival -> out.whole(arrival.getEpochSecond() - base.getEpochSecond()));
    }

    /** The level, and above it what has been announced, so that a format 2 level reads as nothing announced. */
    private static long marksOf(RowDigest digest) {
        Instant announced = digest.announced().arrival();
        long offset = 0;
        if (announced != null && digest.arrival() != null) {
            long seconds = announced.getEpochSecond() - digest.arrival().getEpochSecond();
            offset = seconds < 0 ? -2 * seconds : 2 * seconds + 1;
        }
        return LEVELS.indexOf(digest.level())
                | (digest.announced().approached() ? APPROACHED : 0)
                | (offset << OFFSET_SHIFT);
    }

    private RowDigest readDigest(Cbor.Reader in) {
        long marks = in.whole();
        int facts = (int) in.whole();
        Instant arrival = in.optional(() -> Instant.ofEpochSecond(base.getEpochSecond() + in.whole()));
        long offset = marks >> OFFSET_SHIFT;
        Instant announced = offset == 0 || arrival == null
                ? null
                : Sane.time(arrival.plusSeconds(offset % 2 == 0 ? -offset / 2 : offset / 2)
                        .toEpochMilli());
        return new RowDigest(
                LEVELS.get((int) marks & LEVEL_MASK),
                facts,
                arrival,
                new Announced(announced, (marks & APPROACHED) != 0));
    }

    private void write(Naming naming, Cbor.Writer out) {
        write(naming.since(), out);
        write(naming.until(), out);
    }

    private Naming readNaming(Cbor.Reader in) {
        return new Naming(readTime(in), readTime(in));
    }

    private void write(Instant time, Cbor.Writer out) {
        out.whole(time.toEpochMilli() - base.toEpochMilli());
    }

    private Instant readTime(Cbor.Reader in) {
        return Sane.time(base.toEpochMilli() + in.whole());
    }
}
