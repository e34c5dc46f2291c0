package couriereta.lambda.board;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ZoneAreaTest {
    private static final Position MIDDLE = new Position(40.41, -3.71);
    private static final List<Position> CORNERS = List.of(
            new Position(40.40, -3.72),
            new Position(40.40, -3.70),
            new Position(40.42, -3.70),
            new Position(40.42, -3.72));

    @Test
    void outlineGoesRoundTheZoneAndLeavesOutAStray() {
        Stream<Position> others = Stream.of(MIDDLE, MIDDLE, new Position(41.39, 2.17));

        assertThat(areas("Centro", Stream.concat(others, CORNERS.stream())))
                .containsExactly(new ZoneArea("Centro", MIDDLE, CORNERS));
    }

    @Test
    void oneDestinationStillPlacesTheName() {
        assertThat(areas("Centro", Stream.of(MIDDLE))).containsExactly(new ZoneArea("Centro", MIDDLE, List.of(MIDDLE)));
    }

    @Test
    void deliveriesWithoutAZoneMakeNoArea() {
        assertThat(areas("", CORNERS.stream())).isEmpty();
    }

    private static List<ZoneArea> areas(String zone, Stream<Position> destinations) {
        return ZoneArea.of(destinations
                .map(at -> new Delivery("D", at, Instant.EPOCH, zone, "Acme", null, null))
                .toList());
    }
}
