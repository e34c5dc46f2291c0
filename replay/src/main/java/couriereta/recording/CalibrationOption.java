package couriereta.recording;

import couriereta.lambda.CalibrationFile;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --calibration}, for the commands that run the handlers. */
public final class CalibrationOption {
    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "A file from `courier-eta calibrate`, in place of ETA_CALIBRATION.")
    private @Nullable Path file;

    /** This process's environment with the option applied. A bad setting or file is refused here, before any service starts. */
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        if (file != null) {
            environment.put(
                    Setting.CALIBRATION.variable(), file.toAbsolutePath().toString());
        }
        CalibrationFile.load(Settings.from(environment).calibration());
        return environment;
    }
}
