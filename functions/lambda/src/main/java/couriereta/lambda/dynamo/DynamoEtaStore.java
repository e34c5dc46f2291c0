package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Sighting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The rows of {@code delivery_etas}. */
record DynamoEtaStore(TableCalls table, Duration rowTtl) implements EtaStore {
    private static final String NEWER_FIX = "(attribute_not_exists(revision) OR revision <= :revision)"
            + " AND (attribute_not_exists(event_time) OR event_time < :time)";
    private static final String NEWER_FIX_OR_REASSIGNED =
            "(" + NEWER_FIX + ") OR (revision < :revision AND driver_id <> :courier)";

    @Override
    public List<Offer> putIfNewer(List<Offer> offers) {
        return table.putEach(offers, offer -> {
            Sighting fix = requireNonNull(offer.row().sighting());
            Item values = revision(offer.row()).with(":time", fix.eventTime().toEpochMilli());
            return offer.assigned()
                    ? write(offer.row(), NEWER_FIX_OR_REASSIGNED, values.with(":courier", fix.courierId()))
                    : write(offer.row(), NEWER_FIX, values);
        });
    }

    @Override
    public List<Change> putIfUnchanged(List<Change> changes) {
        return table.putEach(changes, change -> {
            EtaRow seen = change.seen();
            if (seen == null) {
                return write(change.row(), "attribute_not_exists(revision)", Item.empty());
            }
            Sighting fix = seen.sighting();
            return fix == null
                    ? write(change.row(), "revision = :revision AND attribute_not_exists(event_time)", revision(seen))
                    : write(
                            change.row(),
                            "revision = :revision AND event_time = :time",
                            revision(seen).with(":time", fix.eventTime().toEpochMilli()));
        });
    }

    /** Items without a revision were written by something else, such as the job that this one replaces. */
    @Override
    public List<EtaRow> scan() {
        List<EtaRow> rows = new ArrayList<>();
        table.scan(
                /* consistent= */ false, item -> {
                    if (item.has("revision")) {
                        rows.add(EtaItem.read(item));
                    }
                });
        return rows;
    }

    @Override
    public void deleteAll(List<String> deliveryIds) {
        table.deleteAll(deliveryIds.stream()
                .map(id -> Item.empty().with(Table.ETAS.partitionKey(), id))
                .toList());
    }

    private TableCalls.Conditional write(EtaRow row, String condition, Item values) {
        return new TableCalls.Conditional(new Item(EtaItem.of(row, rowTtl)), condition, values);
    }

    private static Item revision(EtaRow row) {
        return Item.empty().with(":revision", row.revision().toEpochMilli());
    }
}
