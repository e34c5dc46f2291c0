package couriereta.local;

import couriereta.settings.UsageException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds the files that ship beside the code. A built checkout and the unpacked package keep them in different places. */
public final class Installation {
    private static final Path CODE = locationOf(Installation.class);

    private Installation() {}

    /** The script that runs dynalite, next to its {@code node_modules}. */
    public static Path dynaliteScript() {
        return find("dynalite/dynalite.js", "local/dynalite.js");
    }

    /** The jar that is deployed. */
    public static Path functionsJar() {
        return find("functions/courier-eta-functions.jar", "functions/lambda/target/courier-eta-functions.jar");
    }

    /** The jar or folder that a class was loaded from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path find(String inPackage, String inCheckout) {
        // This class is in lib/dependencies, in cli/target/dependencies or in local/target.
        for (Path root : List.of(
                CODE.resolve("../../..").normalize(),
                CODE.resolve("../../../..").normalize())) {
            for (Path file : List.of(root.resolve(inPackage), root.resolve(inCheckout))) {
                if (Files.exists(file)) {
                    return file;
                }
            }
        }
        throw new UsageException(inCheckout + " is missing; build it with `mvn package`");
    }
}
