package couriereta.board;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** In CloudFront's place: serves a board under another content security policy than its own server's. */
final class PolicyProxy implements AutoCloseable {
    private final HttpServer http;

    private PolicyProxy(HttpServer http) {
        this.http = http;
    }

    static PolicyProxy start(Scene board, String policy) throws IOException {
        HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/", exchange -> forward(exchange, board, policy));
        http.start();
        return new PolicyProxy(http);
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/");
    }

    private static void forward(HttpExchange exchange, Scene board, String policy) throws IOException {
        try (exchange) {
            String token =
                    Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
            HttpResponse<String> answer =
                    board.request("GET", exchange.getRequestURI().toString(), "Authorization", token);
            exchange.getResponseHeaders().put("Content-Type", answer.headers().allValues("Content-Type"));
            exchange.getResponseHeaders().set("Content-Security-Policy", policy);
            exchange.sendResponseHeaders(answer.statusCode(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(StandardCharsets.UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
