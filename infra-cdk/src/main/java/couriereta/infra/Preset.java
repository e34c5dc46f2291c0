package couriereta.infra;

import couriereta.lambda.dynamo.Table;
import couriereta.settings.Setting;
import couriereta.text.Labelled;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Defaults of the stack that belong together. A context value that is given goes over its preset's. */
@SuppressWarnings("ImmutableEnumChecker") // records and Map.of
public enum Preset implements Labelled {
    STANDARD(
            15,
            0,
            Map.of(
                    Table.ETAS,
                    new Floor(90, 125),
                    Table.TRACKS,
                    new Floor(100, 100),
                    Table.DESTINATIONS,
                    new Floor(125, 25),
                    Table.INCIDENTS,
                    Floor.INCIDENTS,
                    Table.TRACKING,
                    Floor.TRACKING,
                    Table.ORDERS,
                    Floor.ORDERS),
            new Floor(10, 25)),

    /** Short batches, after which a row is written only for a change that matters, or once it is half a minute old. */
    FRESH(
            6,
            30,
            Map.of(
                    Table.ETAS,
                    new Floor(90, 90),
                    Table.TRACKS,
                    new Floor(225, 175),
                    Table.DESTINATIONS,
                    new Floor(225, 12),
                    Table.INCIDENTS,
                    Floor.INCIDENTS,
                    Table.TRACKING,
                    Floor.TRACKING,
                    Table.ORDERS,
                    Floor.ORDERS),
            new Floor(5, 10));

    /** To which auto scaling holds provisioned capacity. */
    public static final int TARGET_UTILIZATION_PERCENT = 70;

    /** Provisioned units a second. Auto scaling takes minutes to react, so each floor carries the usual load by itself. */
    public record Floor(int reads, int writes) {
        /** An outage opens one for each of 1,000 couriers at once. Watch renews them every minute, before it writes their rows. */
        private static final Floor INCIDENTS = new Floor(5, 25);

        /** Only with tracking links. An answer reads one item, and few write one. */
        private static final Floor TRACKING = new Floor(50, 15);

        /** Only with an orders topic. A snapshot, or a morning's plan, exceeds it and waits in Kafka meanwhile. */
        private static final Floor ORDERS = new Floor(50, 50);
    }

    public final int windowSeconds;
    public final int holdSeconds;
    public final Floor indexFloor;

    private final Map<Table, Floor> floors;

    Preset(int windowSeconds, int holdSeconds, Map<Table, Floor> floors, Floor indexFloor) {
        this.windowSeconds = windowSeconds;
        this.holdSeconds = holdSeconds;
        this.floors = floors;
        this.indexFloor = indexFloor;
    }

    /** Null for a table that is always on demand: a little load in bursts, such as an evening's plan, would pay for a floor all month. */
    public @Nullable Floor floorOf(Table table) {
        return floors.get(table);
    }

    /** The {@code ETA_*} variables that it sets. */
    public Map<String, String> variables() {
        return holdSeconds == 0 ? Map.of() : Map.of(Setting.HOLD_SECONDS.variable(), String.valueOf(holdSeconds));
    }
}
