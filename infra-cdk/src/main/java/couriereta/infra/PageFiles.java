package couriereta.infra;
import java.nio.file.Files;
import java.io.IOException;
import java.util.Map;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.net.URI;
import static java.util.Objects.requireNonNull;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.net.URISyntaxException;

/** The board's page, from the class path, laid out as its server serves it. */
final class PageFiles {
  private PageFiles() {}

  static Path copyTo(Path folder) {
    copy("/couriereta/board/web", folder);
    copy("/META-INF/resources/webjars/leaflet", folder.resolve("webjars/leaflet"));
    return folder;
  }

  private static void copy(String resource, Path target) {
    try {
      URI source = requireNonNull(PageFiles.class.getResource(resource), resource).toURI();
      try (FileSystem jar = source.getScheme().equals("jar") ? FileSystems.newFileSystem(source, Map.of()) : null) {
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
      throw new IllegalStateException("cannot copy the board's page to " + target, e);
    }
  }
}
