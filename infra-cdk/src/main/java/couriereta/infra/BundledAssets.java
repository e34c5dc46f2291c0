package couriereta.infra;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the construct deploys, copied from the class path to where the CDK can take it as an asset. */
final class BundledAssets {
    private BundledAssets() {}

    static Path functionsJar(Path output) {
        Path folder = output.resolve("functions");
        copy("/couriereta/infra/functions", folder);
        return folder.resolve("courier-eta-functions.jar");
    }

    /** Laid out as a layer, whose {@code java/lib} Lambda puts on the class path. */
    static Path drivers(Path output) {
        Path folder = output.resolve("drivers-layer");
        copy("/couriereta/infra/drivers", folder.resolve("java/lib"));
        return folder;
    }

    /** Laid out as the board's own server serves it. */
    static Path page(Path output) {
        return withLeaflet("/couriereta/board/web", output.resolve("board-page"));
    }

    static Path trackingPage(Path output) {
        return withLeaflet("/couriereta/tracking/web", output.resolve("tracking-page"));
    }

    private static Path withLeaflet(String page, Path folder) {
        copy(page, folder);
        copy("/META-INF/resources/webjars/leaflet", folder.resolve("webjars/leaflet"));
        return folder;
    }

    private static void copy(String resource, Path target) {
        try {
            URI source = requireNonNull(BundledAssets.class.getResource(resource), resource)
                    .toURI();
            // By its path: a jar can be opened by its address only once in a JVM, and a web server may have done so.
            try (FileSystem jar = source.toURL().openConnection() instanceof JarURLConnection entry
                    ? FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))
                    : null) {
                Path root = jar == null ? Path.of(source) : jar.getPath(resource);
                try (Stream<Path> tree = Files.walk(root)) {
                    for (Path file : tree.filter(Files::isRegularFile).toList()) {
                        Path copy = target.resolve(root.relativize(file).toString());
                        Files.createDirectories(copy.getParent());
                        Files.write(copy, Files.readAllBytes(file));
                    }
                }
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot copy " + resource + " to " + target, e);
        }
    }
}
