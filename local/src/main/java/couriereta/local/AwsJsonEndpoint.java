package couriereta.local;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;

/** One operation of an AWS service that speaks JSON, with errors in the form that the SDK turns into exceptions. */
abstract class AwsJsonEndpoint implements HttpHandler {
    static final ObjectMapper JSON = new ObjectMapper();

    /** An error that the real service would give too. */
    static final class Refusal extends RuntimeException {
        private final String type;

        Refusal(String type, String message) {
            super(message);
            this.type = type;
        }
    }

    private final String operation;

    /** The operation is the request's {@code X-Amz-Target} or, without one, its path. */
    AwsJsonEndpoint(String operation) {
        this.operation = operation;
    }

    abstract JsonNode answer(JsonNode request) throws IOException, SQLException;

    @Override
    public final void handle(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        try {
            check(exchange);
            LocalServer.reply(exchange, 200, JSON.writeValueAsBytes(answer(JSON.readTree(body))));
        } catch (Refusal e) {
            fail(exchange, 400, e.type, e);
        } catch (JsonProcessingException e) {
            fail(exchange, 400, "SerializationException", e);
        } catch (IOException | SQLException | RuntimeException e) {
            fail(exchange, 500, "InternalFailure", e);
        }
    }

    private void check(HttpExchange exchange) {
        // Any signature will do. Asking for one keeps out web pages, which cannot set the header.
        if (!exchange.getRequestHeaders().containsKey("Authorization")) {
            throw new Refusal("MissingAuthenticationTokenException", "The request is not signed");
        }
        String asked = Objects.requireNonNullElse(
                exchange.getRequestHeaders().getFirst("X-Amz-Target"),
                exchange.getRequestURI().getPath());
        if (!asked.equals(operation)) {
            throw new Refusal("UnknownOperationException", "This local endpoint serves only " + operation);
        }
    }

    private static void fail(HttpExchange exchange, int status, String type, Exception cause) throws IOException {
        exchange.getResponseHeaders().set("x-amzn-ErrorType", type);
        LocalServer.reply(
                exchange, status, JSON.writeValueAsBytes(Map.of("message", String.valueOf(cause.getMessage()))));
    }
}
