package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.FaultProxy.Reply;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.testing.Samples;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefreshIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @Test
    void pagesPastTheReplyLimitAndThenWritesNothing() throws SQLException {
        insert(5000, "repeat('z', 250)");

        assertThat(RIG.refresh()).containsEntry("ActiveDeliveries", 5000L).containsEntry("DestinationsWritten", 5000L);
        assertThat(RIG.refresh()).containsEntry("DestinationsWritten", 0L).containsEntry("DestinationsRemoved", 0L);
        RIG.stack.deliveries().clear();
        assertThat(RIG.refresh()).containsEntry("RemovalsInDoubt", 5000L).containsEntry("DestinationsRemoved", 0L);
        RIG.clock.set(RIG.clock.instant().plusSeconds(300));
        assertThat(RIG.refresh()).containsEntry("DestinationsRemoved", 5000L);
    }

    @Test
    void waitsOutAResumingAurora() throws SQLException {
        insert(1, "'centro'");
        AtomicInteger refusals = new AtomicInteger(4);
        RIG.proxy.rule = call -> call.operation().equals("Execute") && refusals.getAndDecrement() > 0
                ? Reply.error(400, "DatabaseResumingException")
                : call.forward();

        assertThat(RIG.refresh()).containsEntry("DestinationsWritten", 1L);
    }

    @Test
    void deathBetweenPagesRemovesNothing() throws SQLException {
        RIG.order(1, 600);
        RIG.stack.deliveries().clear();
        insert(2600, "'centro'");
        RIG.proxy.rule = call ->
                call.body().toString().contains(":after") ? Reply.error(400, "DatabaseErrorException") : call.forward();

        assertThatThrownBy(RIG::refresh).hasMessageContaining("DatabaseErrorException");
        assertThat(cache().deliveries()).containsOnlyKeys("d0");
        assertThat(cache().refreshedAt()).isEqualTo(Samples.NOON);
    }

    @Test
    void rowsThatStayAreAllReadWhileOthersComeAndGoBetweenPages() throws SQLException {
        insert(2600, "'centro'");
        RIG.proxy.rule = call -> {
            if (call.body().toString().contains(":after")) {
                sql("DELETE FROM active_deliveries WHERE delivery_id < 'n10200'");
                RIG.stack.deliveries().put(List.of(Samples.delivery("a", 600)));
            }
            return call.forward();
        };

        assertThat(RIG.refresh()).containsEntry("ActiveDeliveries", 2600L);
        assertThat(RIG.refresh()).containsEntry("DestinationsWritten", 1L).containsEntry("DestinationsRemoved", 199L);
        RIG.stack.deliveries().clear();
        RIG.refresh();
    }

    @Test
    void unprocessedItemsAreWrittenAgain() throws SQLException {
        insert(3, "'centro'");
        RIG.proxy.rule = call -> {
            if (!call.operation().equals("BatchWriteItem")) {
                return call.forward();
            }
            ObjectNode unprocessed = call.body().get("RequestItems").deepCopy();
            ArrayNode rest = (ArrayNode) unprocessed.elements().next();
            ((ArrayNode) call.body().get("RequestItems").elements().next())
                    .removeAll()
                    .add(rest.remove(0));
            ObjectNode reply = (ObjectNode) call.forward().body();
            return Reply.ok(rest.isEmpty() ? reply : reply.set("UnprocessedItems", unprocessed));
        };

        RIG.refresh();

        assertThat(cache().deliveries()).hasSize(3);
    }

    @Test
    void badRowsAreSkippedCountedAndLoggedWithoutCoordinates() throws SQLException {
        sql("""
                CREATE VIEW dirty (delivery_id, dest_lat, dest_lon, promised_eta, zone, client_b2b) AS VALUES
                  ('it''s; fine', 40.4::float8, -3.7::float8, now(), NULL, ' '),
                  (NULL, 40.4, -3.7, now(), 'z', 'c'),
                  ('no-lat', NULL, -3.7, now(), 'z', 'c'),
                  ('nan', 'NaN', -3.7, now(), 'z', 'c'),
                  ('null-island', 0, 0, now(), 'z', 'c'),
                  ('off-the-globe', 140.4, -3.7, now(), 'z', 'c'),
                  ('never', 40.4, -3.7, 'infinity', 'z', 'c'),
                  ('twice', 40.4, -3.7, now(), 'z', 'c'),
                  ('twice', 40.5, -3.7, now(), 'z', 'c')""");

        assertThat(RIG.refresh("ETA_DELIVERIES_TABLE", "dirty")).containsEntry("BadDeliveryRows", 6L);
        assertThat(cache().deliveries().values())
                .extracting(Delivery::id, Delivery::zone, Delivery::client)
                .containsExactlyInAnyOrder(tuple("it's; fine", "unknown", "unknown"), tuple("null-island", "z", "c"));
        assertThat(String.join("\n", RIG.log))
                .contains("dest_lat is not a number")
                .doesNotContain("40.4", "-3.7");
    }

    @Test
    void otherColumnTypesAndLocalPromisesAreRead() throws SQLException {
        sql("""
                CREATE VIEW public.typed AS SELECT 42::bigint AS delivery_id, 40.418::numeric AS dest_lat, -3.7::numeric AS dest_lon,
                  timestamp '2026-05-05 14:10:00' AS promised_eta, 'centro'::varchar AS zone, 'bakery' AS client_b2b,
                  7 AS driver_id, 2::smallint AS stop_sequence""");

        RIG.refresh("ETA_DELIVERIES_TABLE", "public.typed", "ETA_TIME_ZONE", "Europe/Madrid");

        assertThat(cache().deliveries().values())
                .containsExactly(Samples.stop("42", Samples.DOOR, 600, "7", 2).withRevision(Samples.NOON));
    }

    @Test
    void missingDatabaseSettingIsNamedAtStart() {
        assertThatThrownBy(() -> RIG.refresh("ETA_DB_SECRET_ARN", ""))
                .hasMessageStartingWith("ETA_DB_SECRET_ARN is not set");
    }

    private static DestinationStore.Snapshot cache() {
        Platform platform = RIG.platform();
        return platform.stores(platform.calls(Rig.context())).destinations().scan();
    }

    private static void insert(int count, String zoneSql) throws SQLException {
        sql("INSERT INTO active_deliveries SELECT 'n' || (10000 + n), 40.4, -3.7, now(), " + zoneSql
                + ", 'bakery' FROM generate_series(1, " + count + ") n");
    }

    private static void sql(String statement) throws SQLException {
        try (Connection connection = RIG.stack.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }
}
