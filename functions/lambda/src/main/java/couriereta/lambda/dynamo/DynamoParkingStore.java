package couriereta.lambda.dynamo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import couriereta.estimate.ParkingStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Parked fixes, next to their courier's track. */
record DynamoParkingStore(TableCalls table) implements ParkingStore {
    private static final String PREFIX = "parked#";
    private static final String DELIVERY = "delivery_id";

    @Override
    public void putIfNewer(List<Parked> fixes) {
        table.putEach(
                fixes,
                fix -> new TableCalls.Conditional(
                        SightingItem.write(fix.sighting(), key(fix))
                                .with(DELIVERY, fix.sighting().deliveryId())
                                .with(Table.TTL, fix.expiresAt().getEpochSecond()),
                        "attribute_not_exists(event_time) OR event_time < :time",
                        time(fix)));
    }

    @Override
    public List<Parked> scan() {
        List<Parked> fixes = new ArrayList<>();
        table.scan(
                /* consistent= */ false, item -> {
                    if (item.text(DynamoCourierStore.ENTRY).startsWith(PREFIX)) {
                        fixes.add(new Parked(
                                SightingItem.read(item, item.text(DELIVERY)),
                                Instant.ofEpochSecond(item.whole(Table.TTL))));
                    }
                });
        return fixes;
    }

    @Override
    public void deleteIfUnchanged(List<Parked> fixes) {
        table.deleteEach(fixes, fix -> new TableCalls.Conditional(key(fix), "event_time = :time", time(fix)));
    }

    /** Hashed, because the longest id would fill a sort key by itself. */
    private static Item key(Parked fix) {
        UUID delivery = UUID.nameUUIDFromBytes(
                requireNonNull(fix.sighting().deliveryId()).getBytes(UTF_8));
        return Item.empty()
                .with(DynamoCourierStore.COURIER, fix.sighting().courierId())
                .with(DynamoCourierStore.ENTRY, PREFIX + delivery);
    }

    private static Item time(Parked fix) {
        return Item.empty().with(":time", fix.sighting().eventTime().toEpochMilli());
    }
}
