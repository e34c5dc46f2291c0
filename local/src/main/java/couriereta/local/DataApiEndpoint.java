package couriereta.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The RDS Data API's {@code ExecuteStatement} over a JDBC connection, with Aurora's limit on the size of a reply. */
final class DataApiEndpoint extends AwsJsonEndpoint {
    private static final int MAX_REPLY_BYTES = 1 << 20;

    /** Quoted text and casts are matched too, so that a colon inside them is passed over. */
    private static final Pattern PARAMETER = Pattern.compile("'[^']*'|\"[^\"]*\"|::|:([A-Za-z_]\\w*)");

    private final PostgresSession session;

    DataApiEndpoint(PostgresSession session) {
        super("/Execute");
        this.session = session;
    }

    @Override
    JsonNode answer(JsonNode request) throws IOException {
        JsonNode reply;
        try {
            reply = session.run(connection -> execute(request, connection));
        } catch (SQLRecoverableException e) {
            throw new Refusal("DatabaseUnavailableException", "No connection to PostgreSQL: " + e.getMessage());
        } catch (SQLException e) {
            throw new Refusal("DatabaseErrorException", e.getMessage() + "; SQLState: " + e.getSQLState());
        }
        if (JSON.writeValueAsBytes(reply).length > MAX_REPLY_BYTES) {
            throw new Refusal("UnsupportedResultException", "The result exceeds the size limit of 1 MiB");
        }
        return reply;
    }

    private static JsonNode execute(JsonNode request, Connection connection) throws SQLException {
        List<JsonNode> arguments = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(positional(request, arguments))) {
            for (int i = 0; i < arguments.size(); i++) {
                bind(statement, i + 1, arguments.get(i));
            }
            ObjectNode reply = JSON.createObjectNode();
            if (statement.execute()) {
                describe(statement.getResultSet(), reply.putArray("records"));
            }
            return reply.put("numberOfRecordsUpdated", Math.max(0, statement.getUpdateCount()));
        }
    }

    /** The statement with a question mark for each {@code :name}, whose parameter is added to the arguments. */
    private static String positional(JsonNode request, List<JsonNode> arguments) {
        Map<String, JsonNode> byName = new HashMap<>();
        request.path("parameters")
                .forEach(parameter -> byName.put(parameter.path("name").asText(), parameter));
        return PARAMETER.matcher(request.path("sql").asText()).replaceAll(match -> {
            if (match.group(1) == null) {
                return Matcher.quoteReplacement(match.group());
            }
            JsonNode parameter = byName.get(match.group(1));
            if (parameter == null) {
                throw new Refusal("BadRequestException", "Cannot find parameter: " + match.group(1));
            }
            arguments.add(parameter);
            return "?";
        });
    }

    private static void bind(PreparedStatement statement, int position, JsonNode parameter) throws SQLException {
        JsonNode value = parameter.path("value");
        if (value.has("stringValue")) {
            // As on Aurora, text without a type hint does not compare with a uuid or a timestamp.
            int type = parameter.has("typeHint") ? Types.OTHER : Types.VARCHAR;
            statement.setObject(position, value.path("stringValue").asText(), type);
        } else if (value.has("longValue")) {
            statement.setLong(position, value.path("longValue").asLong());
        } else if (value.has("doubleValue")) {
            statement.setDouble(position, value.path("doubleValue").asDouble());
        } else if (value.has("booleanValue")) {
            statement.setBoolean(position, value.path("booleanValue").asBoolean());
        } else if (value.has("isNull")) {
            statement.setNull(position, Types.NULL);
        } else {
            throw new Refusal("BadRequestException", "This local endpoint cannot bind " + value);
        }
    }

    private static void describe(ResultSet rows, ArrayNode records) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        while (rows.next()) {
            ArrayNode fields = records.addArray();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                fields.add(field(rows, i, columns.getColumnTypeName(i)));
            }
        }
    }

    private static ObjectNode field(ResultSet row, int column, String type) throws SQLException {
        ObjectNode field = JSON.createObjectNode();
        if (row.getObject(column) == null) {
            return field.put("isNull", true);
        }
        return switch (type) {
            case "int2", "int4", "int8", "serial", "bigserial" -> field.put("longValue", row.getLong(column));
            case "float4", "float8" -> field.put("doubleValue", row.getDouble(column));
            case "bool" -> field.put("booleanValue", row.getBoolean(column));
            case "timestamptz" ->
                field.put(
                        "stringValue",
                        row.getTimestamp(column)
                                .toInstant()
                                .toString()
                                .replace('T', ' ')
                                .replace("Z", ""));
            default -> field.put("stringValue", row.getString(column));
        };
    }
}
