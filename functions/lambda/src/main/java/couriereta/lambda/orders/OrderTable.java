package couriereta.lambda.orders;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.Item;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.dynamo.TableCalls;
import couriereta.settings.Resources;
import couriereta.text.Ids;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The items of {@link Table#ORDERS}: each order by its id, a copy of it on its owner's list, a digest of each list, and the ids behind
 * primary keys. Only {@link OrderMirror} and {@link OrderErasure} write them. Each has a JSON {@code value} and a {@code revision}.
 */
public record OrderTable(TableCalls table) {
    /** What has ended is remembered this long, so that a record which is sent again does not bring it back. */
    private static final Duration REMEMBERED_FOR = Duration.ofDays(7);

    /** Far longer than any invocation runs. */
    private static final Duration OFF_LIST_KEPT_FOR = StoredOrder.CLOSED_LISTED_FOR.multipliedBy(2);

    /** The digests are spread over this many partitions. */
    private static final int DIGEST_PARTS = 16;

    private static final String PART = Table.ORDERS.partitionKey();
    private static final String ENTRY = requireNonNull(Table.ORDERS.sortKey());
    private static final String VALUE = "value";
    private static final String REVISION = "revision";
    private static final String ONLY = "-";
    private static final String BACKLOG = "backlog";
    private static final String STARTED = "started";

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .build();

    public static OrderTable of(AwsClients clients, Resources resources, Calls calls) {
        return new OrderTable(new TableCalls(clients.dynamoDb(), resources.ordersTable(), calls));
    }

    Map<String, StoredOrder> find(Collection<String> ids) {
        return table.get(ids.stream().map(id -> key("order#" + id, ONLY)).toList()).stream()
                .map(item -> valueOf(item, StoredOrder.class))
                .collect(toMap(StoredOrder::id, order -> order));
    }

    /** Returns whether the stored revision was still {@code read}, or 0 for none. */
    boolean putIfUnchanged(StoredOrder order, long read, Instant now) {
        Item item = item(key("order#" + order.id(), ONLY), order, order.revision());
        return putIfUnchanged(order.listedUntil() == null ? item : expiring(item, now.plus(REMEMBERED_FOR)), read);
    }

    /** Puts the order on its owner's list, and leaves a gap on the others, unless they have heard of a later revision. */
    void listIfNewer(StoredOrder order, Instant now) {
        table.putEach(order.owners(), owner -> {
            ListedOrder copy = owner.equals(order.owners().get(0))
                    ? new ListedOrder(order.id(), order.cells(), order.listedUntil())
                    : new ListedOrder(order.id(), Map.of(), Instant.EPOCH);
            Item item = item(key("list#" + owner, order.id()), copy, order.revision());
            return new TableCalls.Conditional(
                    copy.listedUntil() == null ? item : expiring(item, now.plus(OFF_LIST_KEPT_FOR)),
                    "attribute_not_exists(revision) OR revision < :revision",
                    Item.empty().with(":revision", order.revision()));
        });
    }

    /** With the orders that have left it. */
    List<ListedOrder> listOf(String owner) {
        return table.queryAll(PART, "list#" + owner).stream()
                .map(item -> valueOf(item, ListedOrder.class))
                .toList();
    }

    /** Returns false if another wrote the digest while the list was being read. */
    boolean renewDigest(String owner, Instant now) {
        Item key = digestKey(owner);
        long read = table.get(List.of(key)).stream()
                .mapToLong(item -> item.whole(REVISION))
                .sum();
        ListDigest digest = ListDigest.of(listOf(owner), now);
        // Also when it is the same: the write is what refuses a slower writer's older view.
        Item item = item(key, digest, Math.max(read + 1, now.toEpochMilli()));
        return putIfUnchanged(digest.hasOpenOrders() ? item : expiring(item, now.plus(OFF_LIST_KEPT_FOR)), read);
    }

    /** Removes what has left the owner's list, and the list's digest if nothing else is on it. What changes meanwhile stays. */
    void dropEndedCopies(String owner, Instant now) {
        List<Item> digest = table.get(List.of(digestKey(owner)));
        deleteIfUnchanged(table.queryAll(PART, "list#" + owner).stream()
                .filter(item -> valueOf(item, ListedOrder.class).listedUntil() != null)
                .toList());
        if (listOf(owner).isEmpty()) {
            deleteIfUnchanged(digest);
        } else {
            boolean renewed = false;
            while (!renewed) {
                renewed = renewDigest(owner, now);
            }
        }
    }

    void forEachOrder(Consumer<StoredOrder> visitor) {
        table.scan(
                /* consistent= */ true, item -> {
                    if (item.text(PART).startsWith("order#")) {
                        visitor.accept(valueOf(item, StoredOrder.class));
                    }
                });
    }

    private void deleteIfUnchanged(List<Item> items) {
        table.deleteEach(items.stream()
                .map(item -> new TableCalls.Conditional(
                        key(item.text(PART), item.text(ENTRY)),
                        "revision = :read",
                        Item.empty().with(":read", item.whole(REVISION))))
                .toList());
    }

    private static Item digestKey(String owner) {
        return key("digests#" + Math.floorMod(Ids.key(owner), DIGEST_PARTS), owner);
    }

    Map<String, ListDigest> digests() {
        Map<String, ListDigest> digests = new ConcurrentHashMap<>();
        table.calls()
                .forEach(
                        IntStream.range(0, DIGEST_PARTS).boxed().toList(),
                        part -> table.queryAll(PART, "digests#" + part)
                                .forEach(item -> digests.put(item.text(ENTRY), valueOf(item, ListDigest.class))));
        return digests;
    }

    Map<String, String> idsOf(Set<String> rowKeys) {
        return table
                .get(rowKeys.stream()
                        .map(rowKey -> key("key#" + rowKey, rowKey))
                        .toList())
                .stream()
                .collect(toMap(item -> item.text(ENTRY), item -> valueOf(item, String.class)));
    }

    /** It is kept as long as its order. */
    void putId(String rowKey, StoredOrder order, Instant now) {
        Item item = item(key("key#" + rowKey, rowKey), order.id(), order.revision());
        table.putAll(List.of(order.listedUntil() == null ? item : expiring(item, now.plus(REMEMBERED_FOR))));
    }

    void markBacklog(Instant until) {
        table.putAll(List.of(item(key(BACKLOG, ONLY), until, 0)));
    }

    /** For a reader that knows that it has reached the topic's end. The function has to guess when a backlog ends. */
    public void endBacklog() {
        markBacklog(Instant.EPOCH);
    }

    /** Only the first call counts. */
    void markStarted(Instant now) {
        putIfUnchanged(item(key(STARTED, ONLY), now, 0), 0);
    }

    /** Null until a batch has been stored. */
    @Nullable
    Instant startedAt() {
        List<Item> found = table.get(List.of(key(STARTED, ONLY)));
        return found.isEmpty() ? null : valueOf(found.get(0), Instant.class);
    }

    boolean hasBacklog(Instant now) {
        return table.get(List.of(key(BACKLOG, ONLY))).stream()
                .anyMatch(item -> valueOf(item, Instant.class).isAfter(now));
    }

    private boolean putIfUnchanged(Item item, long read) {
        TableCalls.Conditional write = read == 0
                ? new TableCalls.Conditional(item, "attribute_not_exists(revision)", Item.empty())
                : new TableCalls.Conditional(
                        item, "revision = :read", Item.empty().with(":read", read));
        return table.putEach(List.of(write), same -> same).isEmpty();
    }

    private static Item key(String part, String entry) {
        return Item.empty().with(PART, part).with(ENTRY, entry);
    }

    private static Item item(Item key, Object value, long revision) {
        try {
            return key.with(VALUE, JSON.writeValueAsString(value)).with(REVISION, revision);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static Item expiring(Item item, Instant at) {
        return item.with(Table.TTL, at.getEpochSecond());
    }

    private static <T> T valueOf(Item item, Class<T> type) {
        try {
            return JSON.readValue(item.text(VALUE), type);
        } catch (JsonProcessingException damaged) {
            throw new UncheckedIOException("cannot read the item " + item.text(PART) + " of the orders table", damaged);
        }
    }
}
