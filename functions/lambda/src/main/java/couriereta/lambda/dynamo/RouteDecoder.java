package couriereta.lambda.dynamo;

import couriereta.route.Route;
import org.jspecify.annotations.Nullable;

/** Makes a route of its item's bytes, as {@link RouteCodec} does. Release 0.2.0 stored no {@code past}. */
@FunctionalInterface
public interface RouteDecoder {
    /** For whoever reads each route once. The others keep a {@link RouteMemo}. */
    RouteDecoder ANEW = (courierId, stops, past) -> {
        Route open = RouteCodec.decode(courierId, stops);
        return past == null ? open : RouteCodec.withPast(open, past);
    };

    Route decode(String courierId, byte[] stops, byte @Nullable [] past);
}
