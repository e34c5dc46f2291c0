package couriereta.ingest;

import couriereta.fix.Fix;
import couriereta.fix.Rejection;
import java.util.List;

/** Where fixes are kept for good. Each call returns only when all it was given is stored. */
public interface Archive {
    /** Keeps nothing, for runs that only want the rows. */
    Archive NONE = new Archive() {
        @Override
        public void addToHistory(List<Entry> entries) {}

        @Override
        public void quarantine(List<Rejection> rejections) {}
    };

    /**
     * An accepted fix.
     *
     * @param deliveryId the one that it named, or else its courier's next stop
     * @param late whether it was received after the watermark
     */
    record Entry(Fix fix, String deliveryId, boolean late) {}

    void addToHistory(List<Entry> entries);

    void quarantine(List<Rejection> rejections);
}
