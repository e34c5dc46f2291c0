package couriereta.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import couriereta.local.ActiveDeliveries;
import couriereta.local.LocalStack;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.testing.Samples;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.rdsdata.RdsDataClient;
import software.amazon.awssdk.services.rdsdata.model.DatabaseUnavailableException;
import software.amazon.awssdk.services.rdsdata.model.Field;

/** The orders' writer and the Data API lose their connections, and for a while may get no new ones. */
class PostgresOutageIT {
    private static final String OTHERS =
            " FROM pg_stat_activity WHERE usename = current_user AND pid <> pg_backend_pid()";

    private static LocalStack stack;
    private static RdsDataClient dataApi;
    private static Connection operator;

    private final OrderBacklog orders = new OrderBacklog(stack.deliveries());

    @BeforeAll
    static void start() throws SQLException {
        stack = LocalStack.start(Map.of());
        dataApi = stack.platform(Clock.systemUTC(), line -> {}).clients().dataApi();
        operator = stack.deliveries().dataSource().getConnection();
    }

    @AfterAll
    static void stop() throws SQLException {
        operator.close();
        stack.close();
    }

    @BeforeEach
    void empty() {
        stack.deliveries().clear();
    }

    @AfterEach
    void admitConnections() throws SQLException {
        execute("ALTER DATABASE postgres CONNECTION LIMIT -1");
    }

    @Test
    void connectionsThatBrokeWhileIdleCostNoCall() throws SQLException {
        breakConnections();

        stack.deliveries().put(deliveries("a"));

        assertThat(listed()).containsExactly("a");
    }

    @Test
    void changesThatFellDueDuringAnOutageAreWrittenAfterIt() throws SQLException {
        orders.write(deliveries("stays", "delivered", "reopened"), List.of());
        execute("ALTER DATABASE postgres CONNECTION LIMIT 0");
        breakConnections();

        assertThatThrownBy(() -> orders.write(deliveries("opened", "brief"), List.of("delivered", "reopened")))
                .isInstanceOf(ActiveDeliveries.Unreachable.class);
        assertThatThrownBy(() -> orders.write(deliveries("reopened"), List.of("brief")))
                .isInstanceOf(ActiveDeliveries.Unreachable.class);
        assertThatThrownBy(PostgresOutageIT::listed).isInstanceOf(DatabaseUnavailableException.class);
        admitConnections();
        orders.write(List.of(), List.of());

        assertThat(listed()).containsExactlyInAnyOrder("stays", "opened", "reopened");
    }

    @Test
    void breakInTheMiddleOfAStatementFailsOnlyThatCall() {
        assertThatThrownBy(() -> query("SELECT pg_terminate_backend(pg_backend_pid())"))
                .isInstanceOf(DatabaseUnavailableException.class);

        assertThat(listed()).isEmpty();
    }

    @Test
    void aRowThatPostgresRefusesIsNamedAndCostsNoOtherChange() {
        assertThatThrownBy(() -> orders.write(deliveries("a\0b", "beside"), List.of()))
                .hasMessageContainingAll("cannot change", "for a\0b, which");

        orders.write(deliveries("next"), List.of());

        assertThat(listed()).containsExactlyInAnyOrder("beside", "next");
    }

    private static void breakConnections() throws SQLException {
        execute("SELECT pg_terminate_backend(pid)" + OTHERS);
        await().until(() -> {
            try (Statement statement = operator.createStatement();
                    ResultSet others = statement.executeQuery("SELECT pid" + OTHERS)) {
                return !others.next();
            }
        });
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = operator.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<Delivery> deliveries(String... ids) {
        return List.of(ids).stream().map(id -> Samples.delivery(id, 600)).toList();
    }

    private static List<String> listed() {
        return query("SELECT delivery_id FROM active_deliveries").stream()
                .map(row -> row.get(0).stringValue())
                .toList();
    }

    private static List<List<Field>> query(String sql) {
        Resources.Database database = stack.settings().resources().database();
        return dataApi.executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .sql(sql))
                .records();
    }
}
