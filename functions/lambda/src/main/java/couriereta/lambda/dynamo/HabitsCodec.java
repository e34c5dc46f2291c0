package couriereta.lambda.dynamo;

import couriereta.estimate.Habits;
import couriereta.estimate.Habits.Mark;
import java.time.Instant;
import java.util.List;

/**
 * The part of a courier's state that is their {@link Habits}, in about 30 bytes.
 *
 * @param base what its times are counted back from, in seconds
 */
record HabitsCodec(Instant base) {
    private static final List<Mark.Kind> KINDS = List.of(Mark.Kind.SET_OUT, Mark.Kind.REACHED, Mark.Kind.LEFT);

    void write(Habits habits, Cbor.Writer out) {
        out.whole(secondsOf(habits.since()))
                .whole(secondsOf(habits.routeGrewAt()))
                .whole(habits.doorsMade());
        out.optional(
                habits.mark(),
                mark -> out.whole(KINDS.indexOf(mark.kind()))
                        .whole(secondsOf(mark.at()))
                        .whole(Math.round(mark.position().lat() * Mark.PER_DEGREE))
                        .whole(Math.round(mark.position().lon() * Mark.PER_DEGREE)));
        for (Habits.Ratio ratio : List.of(habits.legs(), habits.doors())) {
            out.whole(ratio.takenSeconds()).whole(ratio.expectedSeconds());
        }
    }

    Habits read(Cbor.Reader in) {
        return new Habits(
                time(in),
                time(in),
                count(in),
                in.optional(() -> new Mark(
                        KINDS.get(count(in)),
                        time(in),
                        Sane.position(in.whole() / Mark.PER_DEGREE, in.whole() / Mark.PER_DEGREE))),
                new Habits.Ratio(count(in), count(in)),
                new Habits.Ratio(count(in), count(in)));
    }

    private long secondsOf(Instant time) {
        return base.getEpochSecond() - time.getEpochSecond();
    }

    private Instant time(Cbor.Reader in) {
        return Sane.time((base.getEpochSecond() - in.whole()) * 1000);
    }

    private static int count(Cbor.Reader in) {
        int count = Math.toIntExact(in.whole());
        if (count < 0) {
            throw new IllegalArgumentException("a count is negative");
        }
        return count;
    }
}
