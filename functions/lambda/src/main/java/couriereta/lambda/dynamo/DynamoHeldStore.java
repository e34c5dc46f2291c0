package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.text.Found;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Held readings, beside the couriers' states: an item for each partition, which never expires, and a list of the partitions. No courier
 * has their keys, since ids lose the spaces around them.
 */
record DynamoHeldStore(TableCalls table, Function<Receipt, List<Reading>> decoder) implements HeldStore {
    private static final String KEY = Table.TRACKS.partitionKey();
    private static final String ENTRY = requireNonNull(Table.TRACKS.sortKey());
    private static final String LIST = " held";
    private static final String PARTITION = " held#";

    private static final String WRITTEN_AT = "written_at";
    private static final String RECORDS = "records";
    private static final int MOST_PARTITIONS = 10_000;

    @Override
    public Found<Held> find(Set<Integer> partitions) {
        FoundItems<Held> found = new FoundItems<>();
        for (Item item : itemsOf(partitions)) {
            int partition = partitionOf(item);
            found.add(String.valueOf(partition), () -> read(item), Held.nothing(partition, Versions.of(item)));
        }
        return found.toFound();
    }

    @Override
    public Found<Held> unwrittenSince(Instant time) {
        FoundItems<Integer> listed = new FoundItems<>();
        table.query(null, KEY, LIST, MOST_PARTITIONS)
                .forEach(item -> listed.add(item.text(ENTRY), () -> Integer.valueOf(item.text(ENTRY))));
        FoundItems<Held> found = new FoundItems<>();
        for (Item item : itemsOf(Set.copyOf(listed.toFound().items().values()))) {
            int partition = partitionOf(item);
            Held nothing = Held.nothing(partition, Versions.of(item));
            // The records of a live partition are not worth decoding.
            found.add(
                    String.valueOf(partition),
                    () -> item.epochMillis(WRITTEN_AT).isAfter(time) ? nothing : read(item),
                    nothing);
        }
        return found.toFound().filter(held -> held.waitsSince(time));
    }

    @Override
    public boolean canKeep(Reading reading) {
        return HeldCodec.comesBack(reading, decoder);
    }

    private List<Item> itemsOf(Set<Integer> partitions) {
        return table.get(partitions.stream().map(DynamoHeldStore::key).toList());
    }

    private Held read(Item item) {
        int partition = partitionOf(item);
        return new Held(
                partition,
                Versions.of(item),
                item.epochMillis(WRITTEN_AT),
                HeldCodec.decode(partition, item.bytes(RECORDS), decoder));
    }

    private static int partitionOf(Item item) {
        return Integer.parseInt(item.text(KEY).substring(PARTITION.length()));
    }

    @Override
    public List<Held> putIfUnchanged(List<Held> held) {
        // Listed first, so that watch can find whatever is held.
        table.putEach(
                held.stream().filter(one -> one.version() <= 1).toList(),
                first -> new TableCalls.Conditional(
                        Item.empty().with(KEY, LIST).with(ENTRY, String.valueOf(first.partition())),
                        "attribute_not_exists(driver_id)",
                        Item.empty()));
        return table.putEach(
                held,
                one -> Versions.write(
                        one.version(),
                        key(one.partition())
                                .with(WRITTEN_AT, one.writtenAt().toEpochMilli())
                                .with(RECORDS, HeldCodec.encode(one.readings()))));
    }

    private static Item key(int partition) {
        return Item.empty().with(KEY, PARTITION + partition).with(ENTRY, "held");
    }
}
