package couriereta.local;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP server with one handler. */
public final class LocalServer implements AutoCloseable {
    static {
        // The JDK sends headers and body apart, which would cost 40 ms of delayed acknowledgement per call.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final String host;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Port zero takes any free one. */
    public LocalServer(String service, String host, int port, HttpHandler handler) throws IOException {
        this.host = host;
        try {
            server = HttpServer.create(new InetSocketAddress(host, port), 0);
        } catch (BindException e) {
            throw Ports.unavailable(service, host, port);
        }
        server.createContext("/", handler);
        server.setExecutor(threads);
        server.start();
    }

    /** Sends the whole reply and ends the exchange. */
    public static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    public URI endpoint() {
        return Ports.endpoint(host, server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
