package couriereta.lambda.dynamo;

import couriereta.courier.ClockError;
import couriereta.courier.PhoneHealth;
import couriereta.courier.TwoPhones;
import couriereta.geo.Waypoint;
import java.time.Duration;
import java.util.List;

/** The part of a stored state that says what is wrong with the phone. docs/tables.md has the layout. */
final class PhoneCodec {
    private PhoneCodec() {}

    static void write(PhoneHealth phone, Cbor.Writer out) {
        out.whole(phone.clock().offset().toMillis())
                .optional(
                        phone.clock().suspect(),
                        suspect -> out.whole(suspect.delay().toMillis())
                                .time(suspect.since())
                                .whole(suspect.votes()))
                .optional(phone.twoPhones(), pair -> write(pair, out))
                .whole(phone.poorInRow())
                .optional(phone.lastNamed(), out::text);
    }

    static PhoneHealth read(Cbor.Reader in) {
        return new PhoneHealth(
                new ClockError(
                        Duration.ofMillis(in.whole()),
                        in.optional(() ->
                                new ClockError.Suspect(Duration.ofMillis(in.whole()), in.time(), (int) in.whole()))),
                in.optional(() -> readPair(in)),
                (int) in.whole(),
                in.optional(in::text));
    }

    private static void write(TwoPhones pair, Cbor.Writer out) {
        for (TwoPhones.Source source : List.of(pair.followed(), pair.other())) {
            out.time(source.last().eventTime())
                    .position(source.last().position())
                    .position(source.mark());
        }
        out.flag(pair.heardFollowed())
                .whole(pair.switches())
                .flag(pair.confirmed())
                .optional(pair.movedAt(), out::time);
    }

    private static TwoPhones readPair(Cbor.Reader in) {
        return new TwoPhones(
                readSource(in), readSource(in), in.flag(), (int) in.whole(), in.flag(), in.optional(in::time));
    }

    private static TwoPhones.Source readSource(Cbor.Reader in) {
        return new TwoPhones.Source(new Waypoint(in.time(), in.position()), in.position());
    }
}
