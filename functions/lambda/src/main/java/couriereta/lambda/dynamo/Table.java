package couriereta.lambda.dynamo;

import couriereta.settings.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables, as the stack and the local services create them. Every table key is a string. */
public enum Table {
    ETAS("delivery_id", null),
    /** Each courier's state. The sort key tells its items apart. */
    TRACKS("driver_id", "entry"),
    DESTINATIONS("delivery_id", null),
    INCIDENTS(IncidentItem.ID, null),
    /** What dispatchers have done about each incident. */
    ACTIONS(HandlingItem.KEY, null),
    /** The stops that have finished lately, and the open ones by their order. */
    LOOKUP(StopLookup.KEY, "delivery_id"),
    /** The published models, and which of them is in use. */
    MODELS(ModelTable.KEY, null),
    /** The windows and outcomes that tracking links show. A stage without links has no such table. */
    TRACKING("entry", null),
    /** The orders that came on a topic. A stage that reads them from a database has no such table. */
    ORDERS("part", "entry");

    /** The TTL attribute of each, in epoch seconds. */
    public static final String TTL = "ttl";

    /**
     * A global secondary index with a string partition key and a number sort key.
     *
     * @param included the attributes that it projects besides the keys
     */
    public record Index(String name, String partitionKey, String sortKey, List<String> included) {}

    /**
     * Holds only at-risk rows; read it backwards for the worst first. It projects nothing that changes with every fix,
     * so most writes to a row cost it nothing.
     */
    public static final Index AT_RISK = new Index(
            "at_risk_by_zone",
            "risk_zone",
            "risk_minutes",
            List.of("driver_id", "client_b2b", "promised_eta", "risk_level", "sla_status", "signal"));

    private final String partitionKey;
    private final @Nullable String sortKey;

    Table(String partitionKey, @Nullable String sortKey) {
        this.partitionKey = partitionKey;
        this.sortKey = sortKey;
    }

    public String partitionKey() {
        return partitionKey;
    }

    public @Nullable String sortKey() {
        return sortKey;
    }

    /** Whether notify reads its stream. */
    public boolean isAnnounced() {
        return this == ETAS || this == INCIDENTS || this == ACTIONS;
    }

    public List<Index> indexes() {
        return this == ETAS ? List.of(AT_RISK) : List.of();
    }

    public String nameIn(Resources resources) {
        return switch (this) {
            case ETAS -> resources.etasTable();
            case TRACKS -> resources.tracksTable();
            case DESTINATIONS -> resources.destinationsTable();
            case INCIDENTS -> resources.incidentsTable();
            case ACTIONS -> resources.actionsTable();
            case LOOKUP -> resources.lookupTable();
            case MODELS -> resources.modelsTable();
            case TRACKING -> resources.links().table();
            case ORDERS -> resources.ordersTable();
        };
    }

    /** The key of an item in {@link #TRACKS}. */
    public static Item trackKey(String courierId, String entry) {
        return Item.empty().with("driver_id", courierId).with("entry", entry);
    }
}
