package couriereta.lambda.dynamo;

import couriereta.route.Delivery;
import couriereta.route.Lifetime;
import couriereta.route.Route;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import couriereta.text.Labelled;
import java.time.ZoneId;
import java.util.List;

/** A route's stored form, which every batch reads: a sequence of CBOR values. */
public final class RouteCodec {
    private static final int FORMAT = 1;

    private RouteCodec() {}

    public static byte[] encode(Route route) {
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT);
        out.list(route.stops(), stop -> write(stop, out));
        // The route's key may be a stand-in, or have a UUID in lower case where rows must have it as the database does.
        if (!route.stops().stream().allMatch(stop -> route.courierId().equals(stop.courierId()))) {
            route.stops().forEach(stop -> out.optional(stop.courierId(), out::text));
        }
        return out.toBytes();
    }

    /** What {@link #encode} leaves out, so that release 0.2.0 can read that during a deployment: lifetimes, and the closed stops. */
    static byte[] encodePast(Route route) {
        Cbor.Writer out = new Cbor.Writer();
        route.stops().forEach(stop -> LifetimeCodec.write(stop, out));
        return out.list(route.closed(), stop -> {
                    write(stop, out);
                    LifetimeCodec.write(stop, out);
                    boolean asKey = route.courierId().equals(stop.courierId());
                    out.optional(asKey ? "" : stop.courierId(), out::text);
                })
                .toBytes();
    }

    static Route withPast(Route route, byte[] past) {
        Cbor.Reader in = new Cbor.Reader(past);
        List<Delivery> open =
                route.stops().stream().map(stop -> LifetimeCodec.read(stop, in)).toList();
        return new Route(route.courierId(), open, in.list(() -> {
            Delivery stop = LifetimeCodec.read(read(route.courierId(), in), in);
            String spelling = in.optional(in::text);
            return "".equals(spelling) ? stop : stop.assignedTo(spelling);
        }));
    }

    /** Bytes that are not a route in a known format are a {@link RuntimeException}. */
    public static Route decode(String courierId, byte[] stops) {
        Cbor.Reader in = new Cbor.Reader(stops).expectFormat(FORMAT);
        List<Delivery> route = in.list(() -> read(courierId, in));
        return new Route(
                courierId,
                in.hasMore()
                        ? route.stream()
                                .map(stop -> stop.assignedTo(in.optional(in::text)))
                                .toList()
                        : route);
    }

    private static void write(Delivery stop, Cbor.Writer out) {
        StopDetails details = stop.details();
        out.text(stop.id())
                .position(stop.destination())
                .time(stop.promise())
                .text(stop.zone())
                .text(stop.client())
                .optional(stop.stopSequence(), sequence -> out.whole(sequence))
                .optional(details.type(), out::label)
                .optional(details.orderId(), out::text)
                .optional(details.windowStart(), out::time)
                .optional(details.serviceTime(), service -> out.whole(service.toMillis()))
                .optional(details.vehicle(), out::label)
                .optional(details.timeZone(), zone -> out.text(zone.getId()))
                .time(stop.revision());
    }

    private static Delivery read(String courierId, Cbor.Reader in) {
        return new Delivery(
                in.text(),
                in.position(),
                in.time(),
                in.text(),
                in.text(),
                courierId,
                in.optional(() -> Math.toIntExact(in.whole())),
                new StopDetails(
                        in.optional(() -> Labelled.parse(StopType.class, in.text())),
                        in.optional(in::text),
                        in.optional(in::time),
                        in.optional(() -> RangeCheck.duration(in.whole())),
                        in.optional(() -> Labelled.parse(Vehicle.class, in.text())),
                        in.optional(() -> ZoneId.of(in.text()))),
                in.time(),
                Lifetime.UNKNOWN,
                null);
    }
}
