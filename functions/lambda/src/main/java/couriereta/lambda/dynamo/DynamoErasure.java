package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Signal;
import couriereta.lambda.aws.Calls;
import couriereta.settings.Resources;
import couriereta.text.Ids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Finds one courier in the tables, and takes them out. It works on items, so that it also reaches those that cannot be read. */
public final class DynamoErasure {
    /** What a row says of its courier, or tells where they were. */
    public static final Set<String> PERSONAL = Set.of(
            "driver_id",
            "lat",
            "lon",
            "event_time",
            "motion",
            "speed_kmh",
            "distance_km",
            "estimated_arrival",
            "announced_arrival",
            "early",
            "model",
            "eta_minutes",
            "arrival_earliest",
            "arrival_latest",
            "late_probability",
            "standing_since",
            "current_stop",
            "stops_ahead",
            "stop_status",
            "assigned",
            "problem",
            "errand");

    /** Keeps notify from announcing the change, which would put the id back into the timeline. */
    static final String ERASED = "erased";

    private static final String COURIER = Table.TRACKS.partitionKey();

    private final TableCalls tracks;
    private final TableCalls etas;
    private final List<Item> states;
    private final List<Item> rows;
    private final TableCalls incidents;
    private final List<Item> ownIncidents;
    private final TableCalls actions;
    private final List<Item> handlings;
    private final TableCalls lookup;
    private final List<Item> finished;
    private final int assigned;

    /** Only reads. */
    public DynamoErasure(DynamoDbClient client, Resources resources, Calls calls, String courierId) {
        tracks = new TableCalls(client, resources.tracksTable(), calls);
        etas = new TableCalls(client, resources.etasTable(), calls);
        states = itemsOf(courierId, tracks);
        rows = itemsOf(courierId, etas);
        incidents = new TableCalls(client, resources.incidentsTable(), calls);
        ownIncidents = itemsOf(courierId, incidents);
        actions = new TableCalls(client, resources.actionsTable(), calls);
        handlings = itemsOf(courierId, actions);
        lookup = new TableCalls(client, resources.lookupTable(), calls);
        finished = itemsOf(courierId, lookup);
        assigned = (int) itemsOf(courierId, new TableCalls(client, resources.destinationsTable(), calls)).stream()
                .filter(DeliveryItem::isOpen)
                .count();
    }

    public int states() {
        return states.size();
    }

    public int rows() {
        return rows.size();
    }

    /** Those that hold dispatchers' actions on their incidents, and the stops that they finished lately. */
    public int boardItems() {
        return handlings.size() + finished.size();
    }

    /** The open deliveries that the orders database gives them. */
    public int assigned() {
        return assigned;
    }

    /** The state goes first, or watch would write the rows again from it. */
    public void erase() {
        String entry = requireNonNull(Table.TRACKS.sortKey());
        tracks.deleteAll(states.stream()
                .map(item -> Item.empty().with(COURIER, item.text(COURIER)).with(entry, item.text(entry)))
                .toList());
        // Watch removes what is left of each, and nothing is announced.
        incidents.putAll(ownIncidents.stream()
                .map(item -> Item.empty()
                        .with(IncidentItem.ID, item.text(IncidentItem.ID))
                        .with(ERASED, AttributeValue.fromBool(true)))
                .toList());
        actions.deleteAll(handlings.stream()
                .map(item -> HandlingItem.key(item.text(HandlingItem.KEY)))
                .toList());
        lookup.deleteAll(finished.stream()
                .filter(StopLookup::isCouriersCopy)
                .map(StopLookup::keyOf)
                .toList());
        lookup.putEach(
                finished.stream()
                        .filter(item -> !StopLookup.isCouriersCopy(item))
                        .toList(),
                stop -> {
                    Item bare = new Item(new HashMap<>(stop.attributes()));
                    bare.attributes().remove(COURIER);
                    return new TableCalls.Conditional(
                            bare, "driver_id = :courier", Item.empty().with(":courier", stop.text(COURIER)));
                });
        etas.putEach(rows, row -> {
            Item bare = new Item(new HashMap<>(row.attributes()))
                    .with("signal", Signal.NONE.label())
                    .with(ERASED, AttributeValue.fromBool(true));
            bare.attributes().keySet().removeAll(PERSONAL);
            // A row that has gone to another courier meanwhile, or has been removed, stays so.
            return new TableCalls.Conditional(
                    bare, "driver_id = :courier", Item.empty().with(":courier", row.text(COURIER)));
        });
    }

    private static List<Item> itemsOf(String courierId, TableCalls table) {
        List<Item> found = new ArrayList<>();
        table.scan(

                /* consistent= */ true, item -> {
                    AttributeValue id = item.attributes().get(COURIER);
                    if (id != null && Ids.same(courierId, id.s())) {
                        found.add(item);
                    }
                });
        return found;
    }
}
