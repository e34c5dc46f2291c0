package couriereta.lambda.dynamo;

import couriereta.courier.CourierState;
import couriereta.estimate.RowDigest;
import couriereta.lambda.dynamo.CourierStateCodec.Message;
import couriereta.route.StopProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A state as the items that store it. Every batch writes the first, so that is kept within one write unit: on a long route it holds
 * only the stops that differ from a <i>base</i>, which is another item, and is written anew when they no longer fit.
 *
 * <p>There are two entries for the base, used by turns. A new base thus never overwrites the one that the stored state refers to.
 *
 * @param newBase null unless it has to be written, before the state
 * @param base the one that the state refers to
 */
public record StateItems(Draft state, @Nullable Draft newBase, Base base) {
    static final String STATE = "state";
    static final String OFF_ROUTE_AT = "off_route_at";

    private static final String BASE_ENTRY = "base";
    private static final String BASE_VERSION = "base_version";
    private static final String GONE = "gone";

    private static final List<String> ENTRIES = List.of("stops-a", "stops-b");
    private static final int UNIT_BYTES = 1024;

    /** So few stops are not worth a second read, nor so few changes a new base. */
    private static final int FEW_STOPS = 4;

    /** A base must outlive the state, whose TTL moves on with every write. */
    private static final Duration OUTLIVES = Duration.ofDays(1);

    /** An item whose size is known without its bytes. Some are only weighed, and a replay stores none. */
    public static final class Draft {
        private final Item others;
        private final Message message;
        private final int size;

        private Draft(Item others, Message message) {
            this.others = others;
            this.message = message;
            size = ItemSizes.of(others.attributes()) + STATE.length() + message.size();
        }

        /** As DynamoDB bills it. */
        public int size() {
            return size;
        }

        private int units() {
            return (size - 1) / UNIT_BYTES + 1;
        }

        Item toItem() {
            return others.with(STATE, message.toBytes());
        }
    }

    /** The stops of one version of a state, and their rows. */
    public record Base(
            String entry,
            long version,
            Instant expiresAt,
            Map<Long, StopProgress> stops,
            Map<Long, RowDigest> written) {
        public static final Base NONE = new Base("", 0, Instant.MAX, Map.of(), Map.of());

        static Base read(Item item) {
            CourierState stored = CourierStateCodec.decode("", 0, item.bytes(STATE));
            return new Base(
                    item.text("entry"),
                    Versions.of(item),
                    Instant.ofEpochSecond(item.whole(Table.TTL)),
                    stored.route().stops(),
                    stored.written());
        }

        private Map<Long, StopProgress> changedIn(CourierState state) {
            Map<Long, StopProgress> changed = new HashMap<>();
            state.route().stops().forEach((key, stop) -> {
                if (!stop.equals(stops.get(key))
                        || !Objects.equals(state.written().get(key), written.get(key))) {
                    changed.put(key, stop);
                }
            });
            return changed;
        }

        public boolean exists() {
            return !entry.isEmpty();
        }
    }

    /** {@code base} is the one that the version before refers to. */
    public static StateItems of(CourierState state, Base base, Instant expiresAt) {
        Base kept = state.route().stops().size() <= FEW_STOPS ? Base.NONE : base;
        Map<Long, StopProgress> changed =
                kept.exists() ? kept.changedIn(state) : state.route().stops();
        Message rest = CourierStateCodec.withoutStops(state);
        Draft item = draftOf(state, rest.with(changed, state.written()), kept, expiresAt);
        boolean expires = kept.expiresAt().isBefore(expiresAt);
        if (!expires && (item.units() == 1 || state.route().stops().size() <= FEW_STOPS)) {
            return new StateItems(item, null, kept);
        }

        Base fresh = new Base(
                ENTRIES.get(base.entry().equals(ENTRIES.get(0)) ? 1 : 0),
                state.version(),
                expiresAt.plus(OUTLIVES),
                state.route().stops(),
                state.written());
        Draft slim = draftOf(state, rest, fresh, expiresAt);
        if (!expires && (slim.units() == item.units() || changed.size() < FEW_STOPS)) {
            return new StateItems(item, null, kept);
        }
        CourierState blank = CourierState.blank(state.courierId(), 0).receivedAt(state.lastReceivedAt());
        Draft newBase = new Draft(
                Table.trackKey(state.courierId(), fresh.entry())
                        .with(Versions.VERSION, fresh.version())
                        .with(Table.TTL, fresh.expiresAt().getEpochSecond()),
                CourierStateCodec.withoutStops(blank).with(fresh.stops(), fresh.written()));
        return new StateItems(slim, newBase, fresh);
    }

    /** One item, however large. */
    static Draft whole(CourierState state, Instant expiresAt) {
        Message all = CourierStateCodec.withoutStops(state).with(state.route().stops(), state.written());
        return draftOf(state, all, Base.NONE, expiresAt);
    }

    private static Draft draftOf(CourierState state, Message message, Base base, Instant expiresAt) {
        Item item = Table.trackKey(state.courierId(), STATE)
                .with(Versions.VERSION, Math.max(1, state.version()))
                .with(Table.TTL, expiresAt.getEpochSecond());
        Optional.ofNullable(state.offRouteAt()).ifPresent(at -> item.with(OFF_ROUTE_AT, at.toEpochMilli()));
        if (base.exists()) {
            List<Long> gone = new ArrayList<>(base.stops().keySet());
            gone.removeIf(state.route().stops()::containsKey);
            Collections.sort(gone);
            Cbor.Writer out = new Cbor.Writer();
            item.with(BASE_ENTRY, base.entry())
                    .with(BASE_VERSION, base.version())
                    .with(GONE, out.list(gone, out::whole).toBytes());
        }
        return new Draft(item, message);
    }

    /** The entry of the base that a state's item refers to, if any. */
    static @Nullable String baseEntryOf(Item state) {
        return FoundItems.orNull(() -> state.textOrNull(BASE_ENTRY));
    }

    /** A base that is not the one referred to is a {@link RuntimeException}, like anything else that makes no sense. */
    static CourierState read(Item item, Base base) {
        CourierState state =
                CourierStateCodec.decode(item.text(Table.TRACKS.partitionKey()), Versions.of(item), item.bytes(STATE));
        if (!item.has(BASE_ENTRY)) {
            return state;
        }
        if (!base.exists() || base.version() != item.whole(BASE_VERSION)) {
            throw new IllegalArgumentException("the state's base is missing");
        }
        Map<Long, StopProgress> stops = new HashMap<>(base.stops());
        Cbor.Reader gone = new Cbor.Reader(item.bytes(GONE));
        gone.list(gone::whole).forEach(stops::remove);
        Map<Long, RowDigest> written = new HashMap<>(base.written());
        written.keySet()
                .removeIf(
                        key -> !stops.containsKey(key) || state.route().stops().containsKey(key));
        stops.putAll(state.route().stops());
        written.putAll(state.written());
        return state.with(stops, written);
    }
}
