package couriereta.lambda.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.testing.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouteMemoTest {
    private static final Delivery STOP = Samples.stop("d1", Samples.DOOR, 600, "c", 1);
    private static final Route ROUTE = new Route("c", List.of(STOP));

    @Test
    void unchangedRouteIsDecodedOnce() {
        RouteMemo memo = new RouteMemo();

        assertThat(read(memo, ROUTE)).isEqualTo(ROUTE).isSameAs(read(memo, ROUTE));
    }

    @Test
    void changeOfEitherPartIsSeen() {
        RouteMemo memo = new RouteMemo();
        Delivery closed = Samples.stop("d0", Samples.DOOR, 600, "c", 0)
                .closed(Closing.stated(Closing.Kind.DELIVERED, null).found(Samples.NOON, Samples.NOON));

        for (Route route : List.of(
                ROUTE,
                new Route("c", List.of(STOP), List.of(closed)),
                new Route("c", List.of(STOP.withPromise(Samples.at(900))), List.of(closed)))) {
            assertThat(read(memo, route)).isEqualTo(route);
        }
    }

    @Test
    void nothingIsKeptPastTheLimit() {
        int size = RouteCodec.encode(ROUTE).length + RouteCodec.encodePast(ROUTE).length;
        RouteMemo fits = new RouteMemo(size);
        RouteMemo full = new RouteMemo(size - 1);

        assertThat(read(fits, ROUTE)).isSameAs(read(fits, ROUTE));
        assertThat(read(full, ROUTE)).isEqualTo(ROUTE).isNotSameAs(read(full, ROUTE));
    }

    private static Route read(RouteMemo memo, Route route) {
        return memo.decode(route.courierId(), RouteCodec.encode(route), RouteCodec.encodePast(route));
    }
}
