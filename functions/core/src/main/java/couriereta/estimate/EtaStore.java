package couriereta.estimate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that dispatchers read. */
public interface EtaStore {
    /** Ingest's write. {@code assigned} says that the delivery is assigned to the row's courier. */
    record Offer(EtaRow row, boolean assigned) {}

    /** Watch's write: {@code row} in place of {@code seen}, which is null where there was no row. */
    record Change(@Nullable EtaRow seen, EtaRow row) {}

    /**
     * Writes each row unless the stored one is from a later revision of the delivery, or from a fix at least as new.
     * An assigned courier's row replaces another courier's from an earlier revision, however new its fix.
     *
     * @return the offers that were refused
     */
    List<Offer> putIfNewer(List<Offer> offers);

    /**
     * Writes each row if the stored one still has the fix and the revision that were seen.
     *
     * @return the changes that were refused
     */
    List<Change> putIfUnchanged(List<Change> changes);

    List<EtaRow> scan();

    void deleteAll(List<String> deliveryIds);
}
