package couriereta.recording;

import couriereta.lambda.mapping.MappingFile;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --mapping}, for the commands that read fixes. */
public final class MappingOption {
    @Option(
            names = "--mapping",
            paramLabel = "NAME|FILE",
            description = "How to read your payloads, in place of ETA_MAPPING: a YAML or JSON file, or one of overland,"
                    + " owntracks, traccar and transistor.")
    private @Nullable String mapping;

    /** These variables with the option applied. A bad setting or mapping is refused here, before any service starts. */
    public Map<String, String> applyTo(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(variables);
        if (mapping != null) {
            environment.put(Setting.MAPPING.variable(), mapping);
        }
        MappingFile.load(Settings.from(environment).mapping());
        return environment;
    }
}
