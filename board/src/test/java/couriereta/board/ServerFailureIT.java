package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import couriereta.lambda.Platform;
import couriereta.local.Endpoints;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class ServerFailureIT extends PageFixture {
    @Test
    void exceptionInARequestIsLoggedAndShown() {
        scene.oneOfEachLevel();
        List<String> log = new CopyOnWriteArrayList<>();
        AtomicBoolean failsNext = new AtomicBoolean();
        InstantSource clock = () -> {
            if (failsNext.getAndSet(false)) {
                throw new IllegalStateException("a bug");
            }
            return Scene.START;
        };
        Platform platform =
                Endpoints.allAt(dynamo.endpoint()).platform(Scene.SETTINGS, clock.withZone(ZoneOffset.UTC), log::add);
        page.route("**/api/**", route -> {
            failsNext.set(true);
            route.resume();
        });

        try (BoardServer board = BoardServer.start(BoardOptions.withoutTiles(0), platform, "Test")) {
            page.navigate(board.address().toString());

            assertThat(page.locator(".banner")).containsText("The board’s server has failed.");
            then(log).anyMatch(line -> line.contains("cannot answer /api/deliveries") && line.contains("a bug"));
        }
    }
}
