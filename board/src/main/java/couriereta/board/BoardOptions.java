package couriereta.board;

import couriereta.lambda.board.Tiles;
import couriereta.settings.UsageException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that serves the board. */
public final class BoardOptions {

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The board's port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Option(
            names = "--tiles",
            paramLabel = "URL",
            description = "Map tiles, with {z}, {x} and {y}. Default: OpenStreetMap's.")
    private @Nullable String tilesUrl;

    @Option(
            names = "--tile-attribution",
            paramLabel = "TEXT",
            description = "The credit that the map shows for --tiles.")
    private @Nullable String attribution;

    @Option(names = "--no-tiles", description = "Draw the map without tiles, so that the page contacts no other host.")
    private boolean noTiles;

    public static BoardOptions withoutTiles(int port) {
        BoardOptions options = new BoardOptions();
        options.port = port;
        options.noTiles = true;
        return options;
    }

    int port() {
        if (port < 0 || port > 65_535) {
            throw new UsageException("--port must be 0 to 65535, not " + port);
        }
        return port;
    }

    @Nullable
    Tiles tiles() {
        if (noTiles && tilesUrl != null) {
            throw new UsageException("--tiles and --no-tiles contradict each other; give one");
        }
        if (tilesUrl == null) {
            return noTiles
                    ? null
                    : new Tiles(
                            Tiles.OPEN_STREET_MAP.url(),
                            Objects.requireNonNullElse(attribution, Tiles.OPEN_STREET_MAP.attribution()));
        }
        if (!tilesUrl.matches(Tiles.TEMPLATE)) {
            throw new UsageException("--tiles must be an http or https address with {z}, {x} and {y}, not " + tilesUrl);
        }
        if (attribution == null) {
            throw new UsageException("--tiles needs --tile-attribution: the credit that the tiles' provider asks for");
        }
        return new Tiles(tilesUrl, attribution);
    }
}
