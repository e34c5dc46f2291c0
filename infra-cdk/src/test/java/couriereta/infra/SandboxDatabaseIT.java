package couriereta.infra;

import static couriereta.infra.Synthesized.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.RefreshHandler;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SandboxDatabaseIT {
    private static final String COLUMNS = """
            SELECT string_agg(column_name, ' ' ORDER BY ordinal_position)
            FROM information_schema.columns WHERE table_name = 'active_deliveries'""";

    private final JsonNode schema = SANDBOX.assembly()
            .template()
            .path("Resources")
            .valueStream()
            .filter(resource -> resource.path("Type").asText().equals("Custom::AWS"))
            .findFirst()
            .orElseThrow();

    @Test
    void theTableIsCreatedOnceTheDataApiHasAWriter() {
        assertThat(SANDBOX.properties("DatabaseCluster")
                        .path("EnableHttpEndpoint")
                        .asBoolean())
                .isTrue();
        assertThat(SANDBOX.texts(schema.path("DependsOn")))
                .containsAll(SANDBOX.all("RDS::DBInstance").keySet());
    }

    @Test
    void refreshReadsTheManualsRowFromThatTable() throws IOException, SQLException {
        JsonNode call = Synthesized.JSON.readTree(SANDBOX.text(schema.at("/Properties/Create")));
        Matcher insert = Pattern.compile("--sql \"(.+)\"")
                .matcher(Files.readString(Synthesized.ROOT.resolve("docs/how-to/deploy.md")));
        assertThat(insert.find()).isTrue();

        try (LocalStack services = LocalStack.start(Map.of());
                Connection connection = services.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("DROP TABLE active_deliveries");
            sql.execute(call.at("/parameters/sql").asText());
            sql.execute(insert.group(1));

            assertThat(new RefreshHandler(services.platform(Clock.systemUTC(), line -> {}))
                            .run(new LocalContext("refresh", Duration.ofMinutes(2))))
                    .containsEntry("DestinationsWritten", 1L);
        }
    }

    @Test
    void anExistingSandboxKeepsItsRowsAndGainsTheColumns() throws IOException, SQLException {
        JsonNode call = Synthesized.JSON.readTree(SANDBOX.text(schema.at("/Properties/Update")));
        String upgrade = call.at("/parameters/sql").asText();
        assertThat(call.at("/physicalResourceId/id").asText()).isEqualTo("active_deliveries");

        try (LocalStack services = LocalStack.start(Map.of());
                Connection connection = services.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            String localColumns = value(sql, COLUMNS);
            sql.execute("""
                    DROP TABLE active_deliveries;
                    CREATE TABLE active_deliveries (
                      delivery_id text PRIMARY KEY, dest_lat double precision NOT NULL, dest_lon double precision NOT NULL,
                      promised_eta timestamptz NOT NULL, zone text NOT NULL, client_b2b text NOT NULL, driver_id text,
                      stop_sequence integer);
                    INSERT INTO active_deliveries VALUES ('kept', 40.4, -3.7, now(), 'centro', 'shop')""");

            sql.execute(upgrade);
            sql.execute(upgrade);

            assertThat(value(sql, COLUMNS))
                    .isEqualTo(localColumns)
                    .contains("stop_type", "status", "completed_at", "updated_at", "shift_start", "break_minutes");
            assertThat(value(sql, "SELECT delivery_id FROM active_deliveries")).isEqualTo("kept");

            sql.execute("ALTER TABLE active_deliveries DROP status, DROP completed_at");
            sql.execute(upgrade);

            assertThat(value(sql, COLUMNS).split(" ", -1)).containsExactlyInAnyOrder(localColumns.split(" ", -1));
            assertThat(value(sql, "SELECT delivery_id FROM active_deliveries WHERE status IS NULL"))
                    .isEqualTo("kept");

            sql.execute("DROP TABLE active_deliveries; CREATE VIEW active_deliveries AS SELECT 'mine' AS delivery_id");
            sql.execute(upgrade);

            assertThat(value(sql, COLUMNS)).isEqualTo("delivery_id");
        }
    }

    private static String value(Statement sql, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
