package couriereta.lambda.dynamo;

import couriereta.route.RouteIndex;
import java.util.Map;

/** The stored form of a {@link RouteIndex}: a sequence of CBOR values. */
final class RouteIndexCodec {
    private static final int FORMAT = 1;

    private RouteIndexCodec() {}

    static Cbor.Writer encode(RouteIndex index) {
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT);
        out.map(
                index.owners(),
                entry -> out.whole(entry.hash())
                        .time(entry.recheckAt())
                        .whole(entry.routes())
                        .whole(entry.stops())
                        .whole(entry.offRoute())
                        .whole(entry.badRows())
                        .whole(entry.unknownValues()));
        return out.map(index.loose(), out::time).whole(index.stopsBeforeDoubt()).map(index.missed(), out::time);
    }

    static RouteIndex decode(Cbor.Reader in) {
        in.expectFormat(FORMAT);
        return new RouteIndex(
                in.map(() -> new RouteIndex.Entry(
                        in.whole(), in.time(), in.count(), in.count(), in.count(), in.count(), in.count())),
                in.map(in::time),
                in.count(),
                in.hasMore() ? in.map(in::time) : Map.of());
    }
}
