package couriereta.lambda.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import couriereta.local.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The server is not in UTC, and its text compares without case or accents, as by default. */
class MariaDbSourceIT extends JdbcSourceContract {
    private static Process server;
    private static int port;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, InterruptedException {
        Optional<Path> daemon = program("mariadbd");
        Optional<Path> installer = program("mariadb-install-db");
        assumeTrue(
                daemon.isPresent() && installer.isPresent(),
                "MariaDB is not installed; on Debian, it is mariadb-server-core and mariadb-client-core");
        port = Ports.free();
        Path setUp = Files.writeString(folder.resolve("set-up.sql"), """
                CREATE DATABASE shop CHARACTER SET utf8mb4;
                CREATE USER fleet@'127.0.0.1';
                GRANT ALL ON *.* TO fleet@'127.0.0.1';
                CREATE USER reader@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT SELECT ON shop.* TO reader@'127.0.0.1';
                CREATE TABLE shop.active_deliveries (delivery_id varchar(40) PRIMARY KEY, dest_lat decimal(9, 6), dest_lon double, \
                promised_eta timestamp(3) NULL, zone varchar(40) CHARACTER SET latin1, client_b2b text, driver_id varchar(40), stop_sequence int, \
                stop_type enum('pickup', 'dropoff'), window_start timestamp(3) NULL, service_minutes double, status varchar(20), \
                completed_at timestamp NULL, KEY (driver_id));
                """.formatted(PASSWORD));
        Process installing = launch(installer.get(), folder, "--skip-test-db");
        assertThat(installing.waitFor())
                .as(Files.readString(folder.resolve("log")))
                .isZero();
        server = launch(
                daemon.get(),
                folder,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--skip-name-resolve",
                "--default-time-zone=+09:00",
                "--init-file=" + setUp);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> asTheFleet().close());
    }

    private static Optional<Path> program(String name) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Process launch(Path program, Path folder, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=8M"));
        command.addAll(List.of(options));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.destroyForcibly().onExit().join();
        }
    }

    private static Connection asTheFleet() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:" + port
                        + "/shop?user=fleet&connectionTimeZone=UTC&forceConnectionTimeZoneToSession=true&preserveInstants=true");
    }

    @Override
    Connection connect() throws SQLException {
        return asTheFleet();
    }

    @Override
    String url() {
        return "jdbc:mysql://127.0.0.1:" + port + "/shop";
    }

    @Override
    String quoted(String name) {
        return '`' + name + '`';
    }

    @Override
    String localTimeType() {
        return "datetime";
    }

    @Override
    void endTheReadersConnections() throws SQLException {
        sql("KILL USER reader");
    }
}
