package couriereta.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One run of {@code calibrate} on a pilot's archive. */
interface Training {
    /**
     * What it came to.
     *
     * @param better whether the model is, in which case it has been written
     * @param verdict in words; or why there is no model
     */
    record Result(boolean better, String verdict) {}

    /** Compares with the file {@code inUse}, or with no model. An interrupt ends it. */
    Result run(@Nullable Path inUse, Path out) throws IOException, InterruptedException;
}
