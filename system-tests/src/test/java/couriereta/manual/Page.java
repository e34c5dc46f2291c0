package couriereta.manual;

import static couriereta.testing.Project.ROOT;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of the project. */
record Page(Path file) {
    static Page at(String path) {
        return new Page(ROOT.resolve(path));
    }

    /** The README and all under docs/. */
    static List<Page> manual() {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::new)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String text() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first group of each match. */
    List<String> find(String regex) {
        return groups(regex, text());
    }

    List<String> blocks(String language) {
        return find("(?s)```" + language + "\n(.*?)```");
    }

    /** The targets of its links, but for those to other sites. */
    List<String> links() {
        return groups("]\\(([^:)]+)\\)", prose());
    }

    /** As GitHub makes them from the headings. */
    List<String> anchors() {
        return groups("(?m)^#+ (.+)$", prose()).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return text().replaceAll("(?s)```.*?```", "");
    }

    static List<String> groups(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
