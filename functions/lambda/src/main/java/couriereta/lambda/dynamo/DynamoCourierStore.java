package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tracks, one item for each courier. */
record DynamoCourierStore(TableCalls table) implements CourierStore {
    static final String COURIER = Table.TRACKS.partitionKey();
    static final String ENTRY = requireNonNull(Table.TRACKS.sortKey());
    private static final String TRACK = "track";
    private static final String VERSION = "version";
    private static final String STATE = "state";

    @Override
    public Map<String, CourierState> find(Set<String> courierIds) {
        return table.get(courierIds.stream().map(DynamoCourierStore::key).toList(), /* consistent= */ true).stream()
                .map(DynamoCourierStore::read)
                .collect(Collectors.toMap(CourierState::courierId, track -> track));
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> tracks, Instant expiresAt) {
        return table.putEach(tracks, track -> {
            Item item = key(track.courierId())
                    .with(VERSION, track.version())
                    .with(STATE, CourierStateCodec.encode(track))
                    .with(Table.TTL, expiresAt.getEpochSecond());
            return track.version() == 1
                    ? new TableCalls.Conditional(item, "attribute_not_exists(version)", Item.empty())
                    : new TableCalls.Conditional(
                            item, "version = :read", Item.empty().with(":read", track.version() - 1));
        });
    }

    @Override
    public List<CourierState> scan(Instant now) {
        List<CourierState> tracks = new ArrayList<>();
        table.scan(
                /* consistent= */ false, item -> {
                    if (item.text(ENTRY).equals(TRACK) && item.whole(Table.TTL) > now.getEpochSecond()) {
                        tracks.add(read(item));
                    }
                });
        return tracks;
    }

    private static Item key(String courierId) {
        return Item.empty().with(COURIER, courierId).with(ENTRY, TRACK);
    }

    /** A track that cannot be read, as after a rollback, costs a few minutes of memory and must not stop the batch. */
    private static CourierState read(Item item) {
        long version = item.has(VERSION) ? item.whole(VERSION) : 0;
        try {
            return CourierStateCodec.decode(item.text(COURIER), version, item.bytes(STATE));
        } catch (IllegalArgumentException unreadable) {
            return CourierState.blank(item.text(COURIER), version);
        }
    }
}
