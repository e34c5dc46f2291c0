package couriereta.lambda.orders;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.lambda.Platform;
import couriereta.local.LocalStack;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.Route;
import couriereta.settings.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DataApiSourceIT extends SqlSourceContract {
    private static LocalStack stack;
    private static Platform platform;

    @BeforeAll
    static void start() {
        stack = LocalStack.start(Map.of());
        platform = stack.platform(Clock.systemUTC(), line -> {});
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void digestsThatFillSeveralRepliesAreTheSameInPagesAndInParts() throws SQLException {
        sql("""
                INSERT INTO active_deliveries (delivery_id, dest_lat, dest_lon, promised_eta, zone, client_b2b, driver_id)
                SELECT n, 40, -3, now(), 'north', 'shop', CASE n % 100 WHEN 0 THEN NULL WHEN 1 THEN '' ELSE 'courier-' || n END
                FROM generate_series(1, 40000) n""");

        Map<String, Digest> inPages = source().digests(Set.of());
        Map<String, Digest> inParts = source().digests(inPages.keySet());

        assertThat(inPages.values().stream().mapToInt(Digest::rows).sum()).isEqualTo(40_000);
        assertThat(inParts.size()).isEqualTo(inPages.size());
        inPages.forEach((owner, digest) -> assertThat(inParts.get(owner))
                .returns(digest.hash(), Digest::hash)
                .returns(digest.rows(), Digest::rows));
        List<Digest> standIns = inParts.entrySet().stream()
                .filter(entry -> Route.isStandIn(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        assertThat(source().rowsOf(standIns)).hasSize(800);
    }

    @Override
    Connection connect() throws SQLException {
        return stack.deliveries().dataSource().getConnection();
    }

    @Override
    DeliverySource source(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(stack.environment());
        environment.remove("ETA_DB_COLUMNS");
        environment.putAll(variables);
        return OrderSources.of(Settings.from(environment), platform.clients(), platform.clock())
                .open(platform.calls(Duration.ofMinutes(2)));
    }
}
