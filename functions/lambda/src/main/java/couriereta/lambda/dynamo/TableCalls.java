package couriereta.lambda.dynamo;

import couriereta.lambda.aws.Calls;
import couriereta.text.Shard;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The calls that the stores make on one table, within DynamoDB's batch limits. */
record TableCalls(DynamoDbClient client, String table, Calls calls, boolean consistentGets) {
    private static final int MOST_KEYS_READ = 100;
    private static final int MOST_ITEMS_WRITTEN = 25;

    TableCalls(DynamoDbClient client, String table, Calls calls) {
        this(client, table, calls, true);
    }

    /** A write of an item. The condition is a constant; what varies is in its values. */
    record Conditional(Item item, String condition, Item values) {
        @Nullable
        Map<String, AttributeValue> valuesOrNull() {
            return values.attributes().isEmpty() ? null : values.attributes();
        }
    }

    List<Item> get(List<Item> keys) {
        Queue<Item> found = new ConcurrentLinkedQueue<>();
        calls.drain(Calls.batches(keys.stream().map(Item::attributes).toList(), MOST_KEYS_READ), batch -> {
            KeysAndAttributes wanted = KeysAndAttributes.builder()
                    .keys(batch)
                    .consistentRead(consistentGets)
                    .build();
            BatchGetItemResponse response = client.batchGetItem(
                    request -> request.requestItems(Map.of(table, wanted)).overrideConfiguration(calls.deadline()));
            response.responses().getOrDefault(table, List.of()).forEach(item -> found.add(new Item(item)));
            KeysAndAttributes unprocessed = response.unprocessedKeys().get(table);
            return unprocessed == null ? List.of() : unprocessed.keys();
        });
        return List.copyOf(found);
    }

    /** Visits every item of the shard, a page at a time. */
    void scan(Shard shard, boolean consistent, Consumer<Item> visitor) {
        scan(
                request -> request.consistentRead(consistent)
                        .segment(shard.count() == 1 ? null : shard.index())
                        .totalSegments(shard.count() == 1 ? null : shard.count()),
                visitor);
    }

    void scan(Table.Index index, Consumer<Item> visitor) {
        scan(
                request -> request.indexName(index.name())
                        .projectionExpression(Table.ETAS.partitionKey() + ", " + index.sortKey()),
                visitor);
    }

    private void scan(Consumer<ScanRequest.Builder> what, Consumer<Item> visitor) {
        Map<String, AttributeValue> after = null;
        do {
            ScanResponse page = client.scan(ScanRequest.builder()
                    .tableName(table)
                    .applyMutation(what)
                    .exclusiveStartKey(after)
                    .overrideConfiguration(calls.deadline())
                    .build());
            page.items().forEach(item -> visitor.accept(new Item(item)));
            after = page.lastEvaluatedKey();
        } while (!after.isEmpty());
    }

    /** One page of the items with this partition key, from the highest sort key down. The key's name is a constant. */
    List<Item> query(@Nullable String index, String key, String value, int most) {
        return client
                .query(request -> request.tableName(table)
                        .indexName(index)
                        .keyConditionExpression(key + " = :key")
                        .expressionAttributeValues(
                                Item.empty().with(":key", value).attributes())
                        .scanIndexForward(false)
                        .limit(most)
                        .overrideConfiguration(calls.deadline()))
                .items()
                .stream()
                .map(Item::new)
                .toList();
    }

    void putAll(List<Item> items) {
        write(items.stream()
                .map(item -> WriteRequest.builder()
                        .putRequest(put -> put.item(item.attributes()))
                        .build())
                .toList());
    }

    void deleteAll(List<Item> keys) {
        write(keys.stream()
                .map(key -> WriteRequest.builder()
                        .deleteRequest(delete -> delete.key(key.attributes()))
                        .build())
                .toList());
    }

    private void write(List<WriteRequest> writes) {
        calls.drain(
                Calls.batches(writes, MOST_ITEMS_WRITTEN),
                batch -> client.batchWriteItem(request ->
                                request.requestItems(Map.of(table, batch)).overrideConfiguration(calls.deadline()))
                        .unprocessedItems()
                        .getOrDefault(table, List.of()));
    }

    /** Returns those whose condition failed. */
    <T> List<T> putEach(List<T> values, Function<T, Conditional> toWrite) {
        Queue<T> refused = new ConcurrentLinkedQueue<>();
        calls.forEach(values, value -> {
            Conditional write = toWrite.apply(value);
            try {
                client.putItem(request -> request.tableName(table)
                        .item(write.item().attributes())
                        .conditionExpression(write.condition())
                        .expressionAttributeValues(write.valuesOrNull())
                        .overrideConfiguration(calls.deadline()));
            } catch (ConditionalCheckFailedException expected) {
                refused.add(value);
            }
        });
        return List.copyOf(refused);
    }
}
