package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.text.Found;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Held readings, beside the couriers' states: an item for each partition, which never expires, and a list of the partitions. No courier
 * has their keys, since ids lose the spaces around them.
 */
record DynamoHeldStore(TableCalls table, Function<Receipt, List<Reading>> decoder) implements HeldStore {
    private static final String KEY = Table.TRACKS.partitionKey();
    private static final String ENTRY = requireNonNull(Table.TRACKS.sortKey());
    private static final String LIST = " held";
    private static final String PARTITION = " held#";
    private static final String VERSION = "version";
    private static final String WRITTEN_AT = "written_at";
    private static final String RECORDS = "records";
    private static final int MOST_PARTITIONS = 10_000;

    @Override
    public Found<Held> find(Set<Integer> partitions) {
        FoundItems<Held> found = new FoundItems<>();
        for (Item item : table.get(partitions.stream().map(DynamoHeldStore::key).toList())) {
            int partition = Integer.parseInt(item.text(KEY).substring(PARTITION.length()));
            long version = item.has(VERSION) ? item.whole(VERSION) : 0;
            found.add(
                    String.valueOf(partition),
                    () -> new Held(
                            partition,
                            version,
                            item.epochMillis(WRITTEN_AT),
                            HeldCodec.decode(partition, item.bytes(RECORDS), decoder)),
                    Held.nothing(partition, version));
        }
        return found.toFound();
    }

    @Override
    public Set<Integer> partitions() {
        return table.query(null, KEY, LIST, MOST_PARTITIONS).stream()
                .map(item -> Integer.valueOf(item.text(ENTRY)))
                .collect(Collectors.toSet());
    }

    @Override
    public List<Held> putIfUnchanged(List<Held> held) {
        // Listed first, so that watch can find whatever is held.
        table.putEach(
                held.stream().filter(one -> one.version() == 1).toList(),
                first -> new TableCalls.Conditional(
                        Item.empty().with(KEY, LIST).with(ENTRY, String.valueOf(first.partition())),
                        "attribute_not_exists(driver_id)",
                        Item.empty()));
        return table.putEach(held, one -> {
            Item item = key(one.partition())
                    .with(VERSION, one.version())
                    .with(WRITTEN_AT, one.writtenAt().toEpochMilli())
                    .with(RECORDS, HeldCodec.encode(one.readings()));
            return one.version() == 1
                    ? new TableCalls.Conditional(item, "attribute_not_exists(version)", Item.empty())
                    : new TableCalls.Conditional(
                            item, "version = :read", Item.empty().with(":read", one.version() - 1));
        });
    }

    private static Item key(int partition) {
        return Item.empty().with(KEY, PARTITION + partition).with(ENTRY, "held");
    }
}
