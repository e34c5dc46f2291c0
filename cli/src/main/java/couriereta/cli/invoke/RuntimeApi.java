package couriereta.cli.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import couriereta.cli.invoke.PackagedFunction.Result;
import couriereta.local.LocalContext;
import couriereta.local.LocalServer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Lambda's side of the Runtime API, for one invocation. */
final class RuntimeApi implements HttpHandler {
    private final JsonNode event;
    private final LocalContext context;
    private final CompletableFuture<Result> result = new CompletableFuture<>();

    RuntimeApi(JsonNode event, LocalContext context) {
        this.event = event;
        this.context = context;
    }

    CompletableFuture<Result> result() {
        return result;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.endsWith("/response") || path.endsWith("/error")) {
            // No reply: the JVM has done its one job, and is stopped while it waits.
            JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
            result.complete(new Result(path.endsWith("/error"), body));
        } else if (!path.endsWith("/invocation/next")) {
            LocalServer.reply(exchange, 404, new byte[0]);
        } else {
            long deadlineMs = System.currentTimeMillis() + context.getRemainingTimeInMillis();
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", "application/json"); // The native client crashes without one.
            headers.set("Lambda-Runtime-Aws-Request-Id", context.getAwsRequestId());
            headers.set("Lambda-Runtime-Invoked-Function-Arn", context.getInvokedFunctionArn());
            headers.set("Lambda-Runtime-Deadline-Ms", String.valueOf(deadlineMs));
            LocalServer.reply(exchange, 200, event.toString().getBytes(UTF_8));
        }
    }
}
