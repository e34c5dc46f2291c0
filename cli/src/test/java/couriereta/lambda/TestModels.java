package couriereta.lambda;

import couriereta.estimate.Calibration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;

/** Calibration files that differ in a way that shows in any row. */
public final class TestModels {
    private TestModels() {}

    /** The roads are so many times as long as the straight line. */
    public static Path withUrbanFactor(int factor, Path folder) throws IOException {
        return withUrbanFactor(factor, "Roads of factor " + factor + ".", folder);
    }

    public static Path withUrbanFactor(int factor, String about, Path folder) throws IOException {
        return Files.writeString(folder.resolve("factor-" + factor + ".json"), """
                {"format": 1, "about": "%s", "urban_factor": %d, "time_zone": "UTC", "zones": [],
                 "hours": %s, "distances": [{"km": 0, "time": 1, "earliest": 1, "latest": 1}]}
                """.formatted(
                        about, factor, Collections.nCopies(Calibration.HOURS, 1)));
    }
}
