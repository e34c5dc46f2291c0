package couriereta.local;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import javax.sql.DataSource;

/** One connection, for one caller at a time, that is opened again when it has broken. */
final class PostgresSession implements AutoCloseable {
    interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    private static final int PATIENCE_SECONDS = 5;

    private final DataSource dataSource;
    private volatile Connection connection;
    private volatile boolean closed;

    PostgresSession(DataSource dataSource) throws SQLException {
        this.dataSource = dataSource;
        connection = dataSource.getConnection();
    }

    /**
     * Never repeats the work, which may have taken effect before a break.
     *
     * @throws SQLRecoverableException if the connection failed, and not the work
     */
    synchronized <T> T run(Work<T> work) throws SQLException {
        if (closed) {
            throw new SQLException("the local stack has stopped");
        }
        try {
            if (!connection.isValid(PATIENCE_SECONDS)) {
                connection.close();
                connection = dataSource.getConnection();
            }
            return work.with(connection);
        } catch (SQLException e) {
            throw connection.isValid(PATIENCE_SECONDS)
                    ? e
                    : new SQLRecoverableException(e.getMessage(), e.getSQLState(), e);
        }
    }

    /** Does not wait for work that is running. */
    @Override
    public void close() throws SQLException {
        closed = true;
        connection.close();
    }
}
