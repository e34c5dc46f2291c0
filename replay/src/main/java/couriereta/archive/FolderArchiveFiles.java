package couriereta.archive;

import couriereta.local.ArchiveLock;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** A folder on this machine. A pilot that runs on it only adds files until this is closed. */
record FolderArchiveFiles(Path root, ArchiveLock lock) implements ArchiveFiles {
    static FolderArchiveFiles open(Path root) throws IOException {
        return new FolderArchiveFiles(root, ArchiveLock.forReading(root));
    }

    @Override
    public List<String> list(String prefix) {
        Path folder = root.resolve(prefix.substring(0, prefix.lastIndexOf('/') + 1));
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.startsWith(prefix))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new UsageException("cannot read " + folder + ": " + e, e);
        }
    }

    @Override
    public List<Path> fetch(List<String> names) {
        return names.stream().map(root::resolve).toList();
    }

    @Override
    public void forgetFetched() {}

    @Override
    public void put(String name, Path content) {
        try {
            Path target = root.resolve(name);
            boolean replaces = Files.exists(target);
            // Through a link, so that no old copy stays behind it.
            Path real = replaces ? target.toRealPath() : target;
            Path draft = Files.createDirectories(real.resolveSibling("")).resolve(".courier-eta-draft");
            Files.copy(content, draft, StandardCopyOption.REPLACE_EXISTING);
            if (replaces) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(real));
            }
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UsageException("cannot write " + root.resolve(name) + ": " + e, e);
        }
    }

    @Override
    public void delete(String name) {
        try {
            Files.delete(root.resolve(name).toRealPath());
            Files.deleteIfExists(root.resolve(name));
        } catch (IOException e) {
            throw new UsageException("cannot delete " + root.resolve(name) + ": " + e, e);
        }
    }

    @Override
    public void close() {
        lock.close();
    }
}
