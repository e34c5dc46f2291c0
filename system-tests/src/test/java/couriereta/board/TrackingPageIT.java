package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.BDDAssertions.then;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.RequestOptions;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.sun.net.httpserver.HttpExchange;
import couriereta.cli.live.LinkFolder;
import couriereta.geo.Position;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.board.PagePolicy;
import couriereta.lambda.tracking.LinkKeys;
import couriereta.lambda.tracking.Links;
import couriereta.lambda.tracking.TrackingApi;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.Ports;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.terminal.Cli;
import couriereta.testing.Samples;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** A recipient's phone, on the real handlers and local services, beside a board that asks for sign-in. */
@EnabledIf("couriereta.board.Chromium#isInstalled")
class TrackingPageIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String COURIER = "DRV-0042";
    private static final ManualClock clock = new ManualClock(Samples.NOON);
    private static final List<JsonNode> events = new CopyOnWriteArrayList<>();
    private static final List<String> log = new CopyOnWriteArrayList<>();

    /** Of each request for a tile: all but its body. */
    private static final List<String> tileRequests = new CopyOnWriteArrayList<>();

    private static LocalStack stack;
    private static LocalServer elsewhere;
    private static BoardServer board;
    private static Chromium chromium;
    private static Platform platform;
    private static NotifyHandler notify;
    private static IngestHandler ingest;
    private static LocalStream stream;
    private static long offset;

    private final List<String> faults = new ArrayList<>();
    private Page page;
    private double metres;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        stack = LocalStack.start(Map.of("ETA_TIME_ZONE", "Europe/Madrid"));
        elsewhere = new LocalServer("issuer and tiles", Ports.LOOPBACK, 0, TrackingPageIT::answerElsewhere);
        platform = stack.platform(clock, log::add);
        LinkFolder keys = new LinkFolder(folder);
        keys.write(LinkKeys.random());
        Links links = new Links(keys, clock);
        board = BoardServer.start(
                CommandLine.populateCommand(
                        new BoardOptions(),
                        "--port=0",
                        "--tiles=" + origin() + "/{z}/{x}/{y}.png",
                        "--tile-attribution=Test tiles"),
                CommandLine.populateCommand(new Access(), "--oidc-issuer=" + origin(), "--oidc-client=board"),
                platform,
                "Test",
                links);
        notify = new NotifyHandler(platform, delivery -> links.make(board.address() + TrackingRoutes.FOLDER, delivery));
        ingest = new IngestHandler(platform);
        stream = stack.dynamo().stream();
        stack.bus().listen(event -> events.add(assertDoesNotThrow(() -> JSON.readTree(event))));
        chromium = new Chromium();
    }

    @AfterAll
    static void stop() {
        chromium.close();
        board.close();
        elsewhere.close();
        stack.close();
    }

    @AfterEach
    void closeTab() {
        page.context().close();
        then(faults).isEmpty();
    }

    @Test
    void linkOfThePlannedStopLeadsToDeliveredAndThenEnds() throws IOException {
        clock.set(Instant.parse("2026-05-06T18:00:00Z"));
        Instant promise = Instant.parse("2026-05-07T10:00:00Z");
        Delivery other = stop("DEL-0042-001", 300, promise, "Otra Tienda", 1);
        Delivery own = stop("DEL-0042-002", 1500, promise, "Librería Imaginaria", 2);
        publish(other, own);
        String link = linkOf(own);
        open(link, "en-GB");
        assertShown("planned", "Your delivery is planned", "Due tomorrow", "by 12:00", "Librería Imaginaria");

        clock.set(Instant.parse("2026-05-07T09:00:00Z"));
        driveTo(120);
        assertShown("on-the-way", "Your delivery is on its way", "Expected today", "1 stop before yours");
        String window = page.locator("#when-time").textContent();
        then(window).matches("11:\\d[05] – 11:\\d[05]");
        driveTo(300);
        stand(90);
        page.reload();
        assertThat(page.locator("#when-time")).hasText(window);
        then(tileRequests).isEmpty();

        publish(other.closed(Closing.stated(Closing.Kind.DELIVERED, clock.instant())));
        driveTo(360);
        assertShown("leaving", "Your courier is almost there", "You are next", "For privacy");
        assertThat(page.locator(".pin")).hasCount(1);
        driveTo(900);
        assertShown("near", "Your courier is heading to your address");
        assertThat(page.locator(".pin.courier")).isVisible();

        page.route("**/api/delivery", Route::abort);
        assertShown("offline", "We cannot update this page");
        assertThat(page.locator(".pin.courier")).hasCount(0);
        page.unroute("**/api/delivery");

        driveTo(1500);
        stand(60);
        assertShown("arrived", "Your courier has arrived");
        publish(own.closed(Closing.stated(Closing.Kind.DELIVERED, clock.instant())));
        assertShown("delivered", "If something is not right");
        assertThat(page.locator("h1")).hasText("Delivered");

        String token = URI.create(link).getFragment();
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Cli.PROJECT.resolve("docs/notifications.schema.json")));
        then(eventsOf(own)).hasSizeGreaterThan(4).allSatisfy(event -> {
            then(schema.validate(event)).isEmpty();
            then(event.at("/data/tracking_url").asText()).isEqualTo(link);
        });
        then(tileRequests)
                .isNotEmpty()
                .allMatch(request -> request.contains("[" + board.address() + "]") && !request.contains(token));
        then(log + " " + stack.archive().timeline().query("FROM timeline"))
                .contains(own.id())
                .doesNotContain(token);
        then(page.request().get(board.address() + "api/deliveries").status()).isEqualTo(401);

        clock.set(clock.instant().plus(Duration.ofMinutes(61)));
        assertShown("gone", "This link is not available");
        String ended = page.locator("body").innerText();
        then(ended).doesNotContain("Librería");
        String live = linkOf(publishNew("DEL-0042-003"));
        String altered = live.substring(0, live.length() - 9)
                + (live.charAt(live.length() - 9) == 'A' ? 'B' : 'A')
                + live.substring(live.length() - 8);
        for (String wrong :
                List.of(altered, live + "x", live.replaceFirst("#.*", "#é"), live.replaceFirst("#.*", ""))) {
            page.navigate(live);
            assertThat(page.locator("h1")).hasText("Your delivery is pending");
            page.navigate(wrong);
            assertThat(page.locator("h1")).hasText("This link is not available");
            then(page.locator("body").innerText()).isEqualTo(ended);
        }
    }

    @Test
    void spanishPhoneReadsEachOtherEndingAndKeepsAChosenLanguage() throws IOException {
        clock.set(Samples.NOON);
        Delivery failed = publishNew("<b>failed</b>");
        Delivery cancelled = publishNew("cancelled");
        Delivery removed = publishNew("removed");
        publish(
                failed.closed(Closing.stated(Closing.Kind.FAILED, clock.instant())),
                cancelled.closed(Closing.stated(Closing.Kind.CANCELLED, null)));
        stack.deliveries().remove(List.of(removed.id()));
        publish();

        open(linkOf(failed), "es-ES");
        assertShown("failed", "No hemos podido entregarlo", "Tienda <b>failed</b>");
        page.navigate(linkOf(cancelled));
        assertShown("cancelled", "Esta entrega se ha cancelado");
        page.navigate(linkOf(removed));
        assertShown("unknown", "No podemos confirmar si se ha entregado");
        page.getByText("English").click();
        page.reload();
        assertThat(page.locator("h1")).hasText("Tracking has ended");
        assertThat(page.locator("html")).hasAttribute("lang", "en");
    }

    private void open(String link, String locale) {
        page = chromium.newPhone(locale).newPage();
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        then(page.navigate(link).headers()).containsEntry("x-robots-tag", "noindex, nofollow");
    }

    /** As when the recipient comes back to the tab. It leaves a picture in each language in {@code target/tracking}. */
    private void assertShown(String name, String... texts) throws IOException {
        clock.set(clock.instant().plus(TrackingApi.CACHED_FOR));
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
        for (String text : texts) {
            assertThat(page.locator("body")).containsText(text);
        }
        then(page.request()
                        .get(
                                URI.create(page.url()).resolve(TrackingApi.PATH).toString(),
                                RequestOptions.create()
                                        .setHeader(
                                                TrackingApi.TOKEN_HEADER,
                                                URI.create(page.url()).getFragment()))
                        .text())
                .doesNotContain("DRV-", "DEL-", "Otra");
        page.evaluate(
                Files.readString(Cli.PROJECT.resolve("board/test-tools/node_modules/axe-core/axe.min.js")) + ";0");
        for (ColorScheme colours : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(colours));
            then(page.evaluate(
                            "async () => (await axe.run()).violations.map((fault) => fault.id + ' ' + fault.nodes[0].html).join()"))
                    .as(name)
                    .isEqualTo("");
        }
        for (int language = 0; language < 2; language++) {
            then(page.evaluate(
                            "document.documentElement.scrollWidth <= innerWidth && !document.body.innerText.includes('undefined')"))
                    .isEqualTo(true);
            page.screenshot(new Page.ScreenshotOptions()
                    .setPath(Cli.PROJECT.resolve("system-tests/target/tracking/" + name + "-"
                            + page.getAttribute("html", "lang") + ".png")));
            page.locator("#language").dispatchEvent("click");
        }
    }

    private static Delivery stop(String id, double metres, Instant promise, String client, int sequence) {
        return new Delivery(id, Samples.northOfStart(metres), promise, "centro", client, COURIER, sequence);
    }

    private static Delivery publishNew(String id) {
        Delivery delivery = stop(id, 5000, clock.instant().plusSeconds(3600), "Tienda " + id, 1)
                .assignedTo(null);
        publish(delivery);
        return delivery;
    }

    private static void publish(Delivery... orders) {
        clock.set(clock.instant().plusSeconds(1));
        stack.deliveries().put(List.of(orders));
        new RefreshHandler(platform).run(context());
        new WatchHandler(platform).run(context());
        stream.deliverTo(batch -> notify.run(batch, context()));
    }

    private void driveTo(double target) {
        report((int) (target - metres) / 60, 60);
    }

    private void stand(int seconds) {
        report(seconds / 10, 0);
    }

    /** A fix every 10 s, in one batch. */
    private void report(int fixes, double metresEach) {
        List<TopicRecord> batch = new ArrayList<>();
        for (int sent = 0; sent < fixes; sent++) {
            clock.set(clock.instant().plusSeconds(10));
            metres += metresEach;
            Position place = Samples.northOfStart(metres);
            String fix = JSON.createObjectNode()
                    .put("driver_id", COURIER)
                    .put("timestamp", clock.instant().toString())
                    .put("lat", place.lat())
                    .put("lon", place.lon())
                    .put("speed_kmh", metresEach * 0.36)
                    .toString();
            batch.add(new TopicRecord(0, offset++, clock.instant(), fix.getBytes(UTF_8)));
        }
        ingest.run(KafkaEvents.of(batch), context());
        stream.deliverTo(changes -> notify.run(changes, context()));
    }

    private static List<JsonNode> eventsOf(Delivery delivery) {
        return events.stream()
                .filter(event -> event.at("/data/delivery_id").asText().equals(delivery.id()))
                .toList();
    }

    private static String linkOf(Delivery delivery) {
        JsonNode first = eventsOf(delivery).get(0);
        then(first.path("type").asText()).isEqualTo("courier-eta.tracking_started");
        return first.requiredAt("/data/tracking_url").asText();
    }

    private static LocalContext context() {
        return new LocalContext("test", Duration.ofMinutes(2));
    }

    private static String origin() {
        return PagePolicy.originOf(elsewhere.endpoint());
    }

    private static void answerElsewhere(HttpExchange exchange) throws IOException {
        if (exchange.getRequestURI().getPath().endsWith(".png")) {
            tileRequests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().entrySet());
            LocalServer.reply(exchange, 404, new byte[0]);
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        LocalServer.reply(
                exchange,
                200,
                JSON.writeValueAsBytes(Map.of(
                        "issuer", origin(),
                        "authorization_endpoint", origin() + "/auth",
                        "token_endpoint", origin() + "/token",
                        "jwks_uri", origin() + "/keys",
                        "response_types_supported", List.of("code"),
                        "id_token_signing_alg_values_supported", List.of("RS256"),
                        "subject_types_supported", List.of("public"))));
    }
}
