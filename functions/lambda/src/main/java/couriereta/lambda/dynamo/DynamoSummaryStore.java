package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import couriereta.summary.FleetSummary;
import couriereta.summary.SummaryStore;

/** The fleet's summary, in the destinations table. */
record DynamoSummaryStore(TableCalls table) implements SummaryStore {
    private static final String KEY = " summary";

    @Override
    public FleetSummary get() {
        LargeValue value = new LargeValue(table, KEY);
        FleetSummary summary = value.read(SummaryCodec::decode);
        // Watch may have deleted the parts of the one that was being read.
        return summary != null ? summary : requireNonNullElse(value.read(SummaryCodec::decode), FleetSummary.EMPTY);
    }

    @Override
    public void put(FleetSummary summary) {
        new LargeValue(table, KEY).write(SummaryCodec.encode(summary));
    }
}
