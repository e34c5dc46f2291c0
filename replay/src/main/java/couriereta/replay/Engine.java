package couriereta.replay;

import couriereta.estimate.EtaRow;
import couriereta.lambda.IngestHandler;
import couriereta.local.Capacity;
import couriereta.local.LocalArchive;
import couriereta.schedule.Scheduler;
import java.util.Collection;

/** What runs the functions for a replay, and keeps what they store. Both kinds give the same results. */
interface Engine extends Scheduler.Functions, AutoCloseable {

    /** The values of {@code --engine}. */
    enum Kind {
        MEMORY,
        SERVICES
    }

    /**
     * How things stand when the functions have run.
     *
     * @param total without the rows' delays, which would grow with the file
     */
    record Outcome(IngestHandler.Report total, Collection<EtaRow> rows, Capacity capacity, LocalArchive archive) {}

    /** Returns once all that the functions wrote is in the logs and the archive. */
    Outcome finish();

    @Override
    void close();
}
