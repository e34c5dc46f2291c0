package couriereta.summary;

/** Holds the newest {@link FleetSummary}, and nothing of those before it. */
public interface SummaryStore {
    /** Empty if there is none that can be read. */
    FleetSummary get();

    void put(FleetSummary summary);
}
