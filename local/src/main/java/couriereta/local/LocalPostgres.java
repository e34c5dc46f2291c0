package couriereta.local;

import couriereta.settings.UsageException;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;

/** A PostgreSQL server of this run's own. */
final class LocalPostgres implements AutoCloseable {
    private static final String OWNER = "courier_eta";

    private final EmbeddedPostgres server;

    LocalPostgres(ScratchFolder scratch) {
        if ("root".equals(System.getProperty("user.name")) && !LinuxUtils.isUnshareAvailable()) {
            throw new UsageException(
                    "PostgreSQL does not run as root, and `unshare -U` is not available here; run as another user");
        }
        server = start(scratch);
        // Any local process can reach the port, and a superuser can run programs: leave none that can log in.
        try (Connection connection = server.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE ROLE " + OWNER + " LOGIN");
            statement.execute("ALTER DATABASE postgres OWNER TO " + OWNER);
            statement.execute("ALTER ROLE postgres NOLOGIN");
        } catch (SQLException e) {
            close();
            throw new IllegalStateException("cannot set up the local PostgreSQL", e);
        }
    }

    private static EmbeddedPostgres start(ScratchFolder scratch) {
        // By default all users share one folder of unpacked binaries, which only the first of them can write.
        System.setProperty("ot.epg.working-dir", binariesFolder(scratch).toString());
        try {
            return EmbeddedPostgres.builder()
                    .setDataDirectory(scratch.postgresData())
                    .setPort(Ports.free())
                    .setRegisterShutdownHook(false)
                    .setPGStartupWait(Duration.ofMinutes(2))
                    .setLocaleConfig("locale", "C")
                    .setServerConfig("listen_addresses", Ports.LOOPBACK)
                    .setServerConfig("unix_socket_directories", "")
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException("the local PostgreSQL did not start", e);
        }
    }

    /** Unpacking takes seconds, so the binaries stay in the user's cache, if there is one. */
    private static Path binariesFolder(ScratchFolder scratch) {
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        return Files.isWritable(home) ? home.resolve(".cache/courier-eta") : scratch.resolve("binaries");
    }

    DataSource dataSource() {
        return server.getDatabase(OWNER, "postgres");
    }

    @Override
    public void close() {
        try {
            server.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
