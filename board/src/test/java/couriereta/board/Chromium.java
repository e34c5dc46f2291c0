package couriereta.board;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Chromium on the PATH, headless. */
final class Chromium implements AutoCloseable {
    private static final int TIMEOUT_MS = 60_000;

    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(executable().orElseThrow())
                    .setArgs(List.of("--disable-gpu", "--disable-quic")));

    static boolean isInstalled() {
        return executable().isPresent();
    }

    private static Optional<Path> executable() {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A laptop's window, in UTC. Its tabs share cookies and storage. */
    BrowserContext newWindow() {
        PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MS);
        BrowserContext window = browser.newContext(
                new Browser.NewContextOptions().setViewportSize(1366, 768).setTimezoneId("UTC"));
        window.setDefaultTimeout(TIMEOUT_MS);
        return window;
    }

    /** A phone in Madrid, set to this language. */
    BrowserContext newPhone(String locale) {
        PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MS);
        BrowserContext phone = browser.newContext(new Browser.NewContextOptions()
                .setViewportSize(390, 760)
                .setIsMobile(true)
                .setLocale(locale)
                .setTimezoneId("Europe/Madrid"));
        phone.setDefaultTimeout(TIMEOUT_MS);
        return phone;
    }

    @Override
    public void close() {
        playwright.close();
    }
}
