package couriereta.manual;

import static couriereta.testing.Project.ROOT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    /** Build output, users' results, and the samples of earlier releases, which name those releases' pages. */
    private static final Set<String> NOT_SOURCE =
            Set.of(".git", "target", "node_modules", "cdk.out", ".aws-sam", "out", "stored");

    @Test
    void everyLinkOfAPageLeadsToItsFileAndHeading() {
        assertThat(pages().flatMap(page -> page.links().stream()
                        .filter(link -> !leadsSomewhere(page.file(), link))
                        .map(link -> page + ": " + link)))
                .isEmpty();
    }

    @Test
    void everyLinkWorksInThePackageToo() {
        List<String> shipped = Page.at("cli/src/assembly/package.xml").find("<include>([\\w.]+)(?:/\\*\\*)?</include>");

        assertThat(pages().flatMap(page -> page.links().stream().map(link -> targetOf(page.file(), link))))
                .map(target -> ROOT.relativize(target).getName(0).toString())
                .isSubsetOf(shipped);
    }

    @Test
    void everyPageThatTheCodeNamesExists() throws IOException {
        List<String> named = new ArrayList<>();
        Files.walkFileTree(ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return !folder.equals(ROOT) && NOT_SOURCE.contains(String.valueOf(folder.getFileName()))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && attributes.size() < 1_000_000) {
                    named.addAll(Page.groups(
                            "(?<![\\w/])(docs/[\\w/.-]+\\.(?:md|yaml|json)(?:#[\\w-]+)?)",
                            Files.readString(file, ISO_8859_1)));
                }
                return FileVisitResult.CONTINUE;
            }
        });

        assertThat(named)
                .contains("docs/reference/alarms.md")
                .filteredOn(link -> !leadsSomewhere(ROOT.resolve("README.md"), link))
                .isEmpty();
    }

    @Test
    void theIndexListsEveryPage() {
        Page index = Page.at("docs/README.md");

        assertThat(Page.manual())
                .map(Page::file)
                .filteredOn(file -> !file.endsWith("README.md"))
                .isSubsetOf(index.links().stream()
                        .map(link -> targetOf(index.file(), link))
                        .toList());
    }

    private static Stream<Page> pages() {
        return Stream.concat(Page.manual().stream(), Stream.of(Page.at("CHANGELOG.md")));
    }

    private static boolean leadsSomewhere(Path from, String link) {
        Path target = targetOf(from, link);
        int hash = link.indexOf('#');
        return Files.exists(target) && (hash < 0 || new Page(target).anchors().contains(link.substring(hash + 1)));
    }

    private static Path targetOf(Path from, String link) {
        String path = link.replaceFirst("#.*", "");
        return path.isEmpty() ? from : from.resolveSibling(path).normalize();
    }
}
