package couriereta.recording;

import couriereta.lambda.mapping.MappingFile;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** No command may write over one of its inputs. */
public final class InputProtection {
    private InputProtection() {}

    /**
     * Refuses an output that is one of the inputs by any name, or a file inside an input that is a folder.
     *
     * @param option what the user should change
     */
    public static void refuse(Path output, Collection<Path> inputs, String option) {
        for (Path input : inputs) {
            try {
                if (Files.exists(output)
                        && Files.exists(input)
                        && (Files.isSameFile(input, output) || isInside(output, input))) {
                    throw new UsageException(
                            output + " would replace the input " + input + "; choose another " + option);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The files that the settings name, which are inputs too. */
    public static List<Path> filesOf(Settings settings) {
        Optional<Path> calibration = Optional.of(settings.calibration())
                .filter(name -> !name.isEmpty())
                .map(Path::of);
        return Stream.concat(calibration.stream(), MappingFile.pathOf(settings.mapping()).stream())
                .toList();
    }

    private static boolean isInside(Path file, Path folder) throws IOException {
        return Files.isDirectory(folder) && file.toRealPath().startsWith(folder.toRealPath());
    }
}
