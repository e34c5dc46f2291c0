package couriereta.lambda.dynamo;

import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.Remembered;
import couriereta.courier.UnconfirmedJumps;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Sighting;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Labelled;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A track's stored form: a sequence of CBOR values, the first of which is the format's version. Remembered fixes are
 * stored as differences from the one before, which keeps a usual track within one write unit. docs/tables.md has the
 * layout.
 */
public final class CourierStateCodec {
    private static final int FORMAT = 1;
    private static final Remembered BEFORE_FIRST = new Remembered(0, 0, new RecordPosition(0, 0, 0));

    private CourierStateCodec() {}

    public static byte[] encode(CourierState track) {
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT).time(track.lastReceivedAt());
        out.list(track.progress(), progress -> write(progress, out));
        out.whole(track.breaker().open() ? 1 : 0)
                .whole(track.breaker().rejectionsInRow())
                .list(track.breaker().goodInRow(), out::time);
        out.list(track.suspects().waypoints(), suspect -> write(suspect.position(), out.time(suspect.eventTime())));

        out.whole(track.memory().size());
        Remembered before = BEFORE_FIRST;
        for (Remembered fix : track.memory()) {
            write(
                    fix.source(),
                    before.source(),
                    out.whole(fix.deliveryKey() ^ before.deliveryKey())
                            .whole(fix.eventMillis() - before.eventMillis()));
            before = fix;
        }

        out.list(
                track.journal().cursors(),
                cursor -> write(cursor.last(), BEFORE_FIRST.source(), out).time(cursor.latestRecordTime()));
        out.list(
                track.journal().refusals(),
                refusal -> write(refusal.source(), BEFORE_FIRST.source(), out)
                        .whole(refusal.reason() == Reason.JUMP ? 0 : 1));
        return out.toBytes();
    }

    /** Bytes that are not a track in a known format are an {@link IllegalArgumentException}. */
    public static CourierState decode(String courierId, long version, byte[] state) {
        Cbor.Reader in = new Cbor.Reader(state);
        if (in.whole() != FORMAT) {
            throw new IllegalArgumentException("the track is in a format from a later release");
        }
        Instant lastReceivedAt = in.time();
        List<CourierState.Progress> progress = in.list(() -> readProgress(courierId, in));
        Breaker breaker = new Breaker(in.whole() == 1, (int) in.whole(), in.list(in::time));
        UnconfirmedJumps suspects = new UnconfirmedJumps(in.list(() -> new Waypoint(in.time(), readPosition(in))));

        List<Remembered> memory = new ArrayList<>();
        Remembered before = BEFORE_FIRST;
        for (long left = in.whole(); left > 0; left--) {
            before = new Remembered(
                    in.whole() ^ before.deliveryKey(),
                    in.whole() + before.eventMillis(),
                    readSource(before.source(), in));
            memory.add(before);
        }

        RedeliveryLog journal = new RedeliveryLog(
                in.list(() -> new RedeliveryLog.Cursor(readSource(BEFORE_FIRST.source(), in), in.time())),
                in.list(() -> new RedeliveryLog.Refusal(
                        readSource(BEFORE_FIRST.source(), in), in.whole() == 0 ? Reason.JUMP : Reason.FAULTY_DEVICE)));
        return new CourierState(courierId, version, lastReceivedAt, progress, breaker, suspects, memory, journal);
    }

    private static void write(CourierState.Progress progress, Cbor.Writer out) {
        Sighting sighting = progress.sighting();
        write(sighting.position(), out.text(sighting.deliveryId()).time(sighting.eventTime()))
                .decimal(sighting.speedKmh())
                .decimals(PaceCodec.encode(sighting.pace()))
                .text(progress.level() == null ? null : progress.level().label());
    }

    private static CourierState.Progress readProgress(String courierId, Cbor.Reader in) {
        Sighting sighting = new Sighting(
                courierId, in.text(), in.time(), readPosition(in), in.decimal(), PaceCodec.decode(in.decimals()));
        String level = in.text();
        return new CourierState.Progress(sighting, level == null ? null : Labelled.parse(RiskLevel.class, level));
    }

    private static Cbor.Writer write(Position position, Cbor.Writer out) {
        return out.decimal(position.lat()).decimal(position.lon());
    }

    private static Position readPosition(Cbor.Reader in) {
        return new Position(in.decimal(), in.decimal());
    }

    private static Cbor.Writer write(RecordPosition source, RecordPosition before, Cbor.Writer out) {
        return out.whole(source.partition() - before.partition())
                .whole(source.offset() - before.offset())
                .whole(source.index());
    }

    private static RecordPosition readSource(RecordPosition before, Cbor.Reader in) {
        return new RecordPosition(
                (int) in.whole() + before.partition(), in.whole() + before.offset(), (int) in.whole());
    }
}
