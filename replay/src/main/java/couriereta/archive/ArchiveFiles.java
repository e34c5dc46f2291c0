package couriereta.archive;

import couriereta.settings.UsageException;
import java.nio.file.Path;
import java.util.List;

/** Where an archive's files are. Names are relative, with slashes. A failure is a {@link UsageException}. */
public interface ArchiveFiles extends AutoCloseable {
    /** The names that start with this, at most two folders deep. */
    List<String> list(String prefix);

    /** As files on this machine, until the shelf is closed. Each lies in a folder named as its own is. */
    List<Path> fetch(List<String> names);

    /** Frees the room of all that has been fetched. */
    void forgetFetched();

    /** Adds a file, or replaces it: whole or not at all. */
    void put(String name, Path content);

    void delete(String name);

    @Override
    void close();
}
