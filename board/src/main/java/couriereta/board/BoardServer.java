package couriereta.board;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.geo.Position;
import couriereta.lambda.Platform;
import couriereta.settings.UsageException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;

/** Serves the board on loopback. It only ever reads, and reads nothing until somebody asks. */
public final class BoardServer implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    /** Any port, since an SSH tunnel may change it. */
    private static final Pattern OWN_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private final Javalin http;

    private BoardServer(Javalin http) {
        this.http = http;
    }

    /** {@code label} names the data's source in the page's header. A taken port is a {@link UsageException}. */
    public static BoardServer start(BoardOptions options, Platform platform, String label) {
        int port = options.port();
        BoardApi api = new BoardApi(platform, label, options.tiles());
        String policy = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; img-src 'self' data:"
                + (options.tiles() == null ? "" : " https: http:");
        Javalin http = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            config.jsonMapper(new JavalinJackson(json(), false));
            config.staticFiles.add("/couriereta/board/web");
            config.staticFiles.enableWebjars();
            config.routes.before(request -> guard(request, policy));
            config.routes.get("/api/deliveries", api::deliveries);
            config.routes.get("/api/delivery", api::delivery);
            config.routes.exception(
                    HttpResponseException.class,
                    (refusal, request) -> request.status(refusal.getStatus())
                            .json(Map.of("error", String.valueOf(refusal.getMessage()))));
        });
        try {
            return new BoardServer(http.start(LOOPBACK, port));
        } catch (JavalinBindException taken) {
            throw new UsageException("port " + port + " is in use or not allowed; choose another with --port", taken);
        }
    }

    public URI address() {
        return URI.create("http://" + LOOPBACK + ":" + http.port() + "/");
    }

    @Override
    public void close() {
        http.stop();
    }

    /** Without the Host check, a web site could point its own name at 127.0.0.1 and read the couriers' positions. */
    private static void guard(Context request, String policy) {
        request.header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
        if (!OWN_HOST.matcher(String.valueOf(request.host())).matches()) {
            throw new ForbiddenResponse("The board answers only as localhost or 127.0.0.1.");
        }
    }

    private static ObjectMapper json() {
        return JsonMapper.builder()
                .addModule(new JavaTimeModule())
                .addMixIn(Position.class, AsPair.class)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .build();
    }

    /** Writes a position as {@code [lat, lon]}. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonIncludeProperties({"lat", "lon"})
    private interface AsPair {}
}
