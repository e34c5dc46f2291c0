package couriereta.replay;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Replaces some files of a folder with others, all or none. Whatever takes room is done before anything is replaced. */
final class FileSwap {
    private record Move(Path from, Path to) {}

    private final Path folder;
    private final Path staging;
    private final Deque<Move> done = new ArrayDeque<>();

    /** {@code staging} is an empty folder on the same disk, which the caller removes. */
    FileSwap(Path folder, Path staging) {
        this.folder = folder;
        this.staging = staging;
    }

    /**
     * Makes the swap.
     *
     * @param old the files to take away
     * @param fresh for each file to put in, where it is now
     */
    void replace(List<Path> old, Map<Path, Path> fresh) throws IOException {
        List<Move> moves = new ArrayList<>();
        for (Path file : old) {
            moves.add(new Move(file, staging.resolve("old-" + moves.size())));
        }
        for (Map.Entry<Path, Path> file : fresh.entrySet()) {
            moves.add(new Move(Files.move(file.getValue(), staging.resolve("new-" + moves.size())), file.getKey()));
        }
        try {
            for (Move move : moves) {
                Files.createDirectories(move.to().getParent());
                Files.move(move.from(), move.to());
                done.push(move);
            }
        } catch (IOException failure) {
            for (Move move : done) {
                Files.move(move.to(), move.from());
            }
            removeEmptyParents(fresh.keySet());
            throw failure;
        }
        removeEmptyParents(old);
    }

    private void removeEmptyParents(Collection<Path> files) throws IOException {
        for (Path file : files) {
            Path parent = requireNonNull(file.getParent());
            try {
                if (!parent.equals(folder) && Files.isDirectory(parent)) {
                    Files.delete(parent);
                }
            } catch (DirectoryNotEmptyException inUse) {
                // It holds other results, or a file of the user's.
            }
        }
    }
}
