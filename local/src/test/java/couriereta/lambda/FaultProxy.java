package couriereta.lambda;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import couriereta.local.Endpoints;
import couriereta.local.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.Callable;

/** Stands between the real SDK and the local services, and answers as a test's rule says. */
public final class FaultProxy implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    /** Null closes the connection without an answer. */
    public interface Rule {
        Reply answer(Call call) throws Exception;
    }

    public record Reply(int status, String errorType, JsonNode body) {
        public static Reply ok(JsonNode body) {
            return new Reply(200, null, body);
        }

        public static Reply error(int status, String type) {
            return new Reply(
                    status, type, JSON.createObjectNode().put("__type", type).put("message", type));
        }
    }

    /** A request; its operation is PutItem, PutRecordBatch, Execute and so on. A rule may edit the body. */
    public record Call(String operation, ObjectNode body, Callable<Reply> upstream) {
        public Reply forward() throws Exception {
            return upstream.call();
        }

        boolean writesTo(String table) {
            return operation.equals("PutItem") && body.get("TableName").asText().endsWith(table);
        }
    }

    public volatile Rule rule = Call::forward;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Endpoints real;
    private final LocalServer server;

    public FaultProxy(Endpoints real) throws IOException {
        this.real = real;
        server = new LocalServer("fault proxy", "127.0.0.1", 0, this::handle);
    }

    public Endpoints endpoints() {
        return Endpoints.allAt(server.endpoint());
    }

    private void handle(HttpExchange exchange) throws IOException {
        String target = requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Amz-Target"), "DataApi.Execute");
        ObjectNode body = (ObjectNode) JSON.readTree(exchange.getRequestBody());
        Reply reply;
        try {
            reply = rule.answer(
                    new Call(target.substring(target.indexOf('.') + 1), body, () -> forward(exchange, target, body)));
        } catch (Exception brokenRule) {
            reply = Reply.error(400, "BrokenRule " + brokenRule);
        }
        if (reply == null) {
            exchange.close();
            return;
        }
        if (reply.errorType() != null) {
            exchange.getResponseHeaders().set("x-amzn-ErrorType", reply.errorType());
        }
        LocalServer.reply(exchange, reply.status(), JSON.writeValueAsBytes(reply.body()));
    }

    private Reply forward(HttpExchange exchange, String target, JsonNode body)
            throws IOException, InterruptedException {
        URI service = target.startsWith("DynamoDB")
                ? real.dynamoDb()
                : target.startsWith("AWSEvents")
                        ? real.eventBridge()
                        : target.startsWith("Firehose") ? real.firehose() : real.dataApi();
        HttpRequest.Builder request = HttpRequest.newBuilder(service.resolve(exchange.getRequestURI()))
                .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
        for (String header : List.of("Authorization", "Content-Type", "X-Amz-Date", "X-Amz-Target")) {
            exchange.getRequestHeaders()
                    .getOrDefault(header, List.of())
                    .forEach(value -> request.header(header, value));
        }
        HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        return new Reply(
                response.statusCode(),
                response.headers().firstValue("x-amzn-ErrorType").orElse(null),
                JSON.readTree(response.body()));
    }

    @Override
    public void close() {
        server.close();
    }
}
