package couriereta.board;

import static couriereta.board.Scene.order;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.local.LocalDynamo;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A fleet past the size that is read whole. */
class LargeFleetBoardIT {
    @AutoClose
    private static LocalDynamo dynamo;

    @AutoClose
    private Scene scene;

    @BeforeAll
    static void start() {
        dynamo = LocalDynamo.start(Scene.SETTINGS);
    }

    @BeforeEach
    void fill() {
        dynamo.clear();
        scene = new Scene(dynamo);
        scene.courier(
                "ana",
                0,
                order("first", 1, 60).assignedTo("ana"),
                order("late", 10, 5).assignedTo("ana"));
        scene.courier("bea", 0, order("late-north", 10, 5, "Norte", "Acme").assignedTo("bea"));
        scene.courier("eva", 0, order("fine", 1, 60).assignedTo("eva"));
        scene.stores
                .destinations()
                .putRoutes(
                        List.copyOf(Route.allOf(scene.stores
                                        .destinations()
                                        .scan()
                                        .deliveries()
                                        .values())
                                .values()),
                        Scene.START);
        scene.stores.destinations().markRefreshed(Scene.START, DestinationStore.Census.of(20_001));
    }

    private List<String> listed(String query) throws Exception {
        return scene.get("/api/deliveries" + query).get("deliveries").findValuesAsText("delivery_id");
    }

    @Test
    void theWorstAreShownWithTheirRoutesAndTheBoardSaysThatItIsAPart() throws Exception {
        assertThat(listed("")).containsExactlyInAnyOrder("late", "late-north", "first");
        assertThat(scene.get("/api/deliveries").get("alerts").findValuesAsText("code"))
                .containsExactly("part");
    }

    @Test
    void aZoneGetsItsOwnWorst() throws Exception {
        assertThat(listed("?zone=Norte")).containsExactly("late-north");
    }

    @Test
    void aWholeIdFindsADeliveryOrACourierThatIsOnTime() throws Exception {
        assertThat(listed("?q=fine")).containsExactly("fine");
        assertThat(listed("?q=eva")).containsExactly("fine");
        assertThat(scene.get("/api/delivery?id=fine").at("/delivery/driver_id").asText())
                .isEqualTo("eva");
    }
}
