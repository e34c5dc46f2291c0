package couriereta.local;

import static java.util.Objects.requireNonNull;
import static software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity.TOTAL;

import couriereta.lambda.dynamo.ItemSizes;
import couriereta.lambda.dynamo.Table;
import couriereta.settings.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;

/**
 * Adds up the capacity units that DynamoDB would bill for the calls it sees. dynalite reports those of the tables;
 * refused conditional writes and the at-risk index are added here.
 */
public final class CapacityMeter implements ExecutionInterceptor {
    private final String etasTable;
    private final AtRiskIndexMeter index = new AtRiskIndexMeter();
    private final Map<String, Capacity> byTable = new TreeMap<>();

    /** The rows' table must be empty at first. */
    public CapacityMeter(Resources resources) {
        etasTable = Table.ETAS.nameIn(resources);
    }

    /** By the table's name, or the index's. */
    public synchronized Map<String, Capacity> byTable() {
        return Map.copyOf(byTable);
    }

    public synchronized Capacity total() {
        return byTable.values().stream().reduce(Capacity.NONE, Capacity::plus);
    }

    @Override
    public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
        SdkRequest request = context.request();
        if (request instanceof PutItemRequest put) {
            return put.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof DeleteItemRequest delete) {
            return delete.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof BatchWriteItemRequest batch) {
            return batch.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof GetItemRequest get) {
            return get.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof BatchGetItemRequest batch) {
            return batch.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof ScanRequest scan) {
            return scan.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof QueryRequest query) {
            return query.copy(copy -> copy.returnConsumedCapacity(TOTAL));
        } else if (request instanceof DynamoDbRequest) {
            throw new UnsupportedOperationException(
                    "cannot meter " + request.getClass().getSimpleName());
        }
        return request;
    }

    @Override
    public synchronized void afterExecution(Context.AfterExecution context, ExecutionAttributes attributes) {
        SdkRequest request = context.request();
        if (!(request instanceof DynamoDbRequest)) {
            return;
        }
        String table = tableOf(request);
        double units = reported(context.response());
        if (request instanceof PutItemRequest
                || request instanceof DeleteItemRequest
                || request instanceof BatchWriteItemRequest) {
            addWrites(table, units);
            if (table.equals(etasTable)) {
                addWrites(Table.AT_RISK.name(), indexUnits(request));
            }
        } else {
            // dynalite takes every scan for an eventually consistent one. A read that finds nothing is billed too.
            boolean consistentScan = request instanceof ScanRequest scan && Boolean.TRUE.equals(scan.consistentRead());
            byTable.merge(table, new Capacity(0, Math.max(0.5, units) * (consistentScan ? 2 : 1)), Capacity::plus);
        }
    }

    @Override
    public synchronized void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        if (context.exception() instanceof ConditionalCheckFailedException) {
            addWrites(
                    tableOf(context.request()),
                    context.request() instanceof PutItemRequest put
                            ? Capacity.unitsToWrite(ItemSizes.of(put.item()))
                            : 1);
        }
    }

    private void addWrites(String table, double units) {
        byTable.merge(table, new Capacity(units, 0), Capacity::plus);
    }

    /** No batch of ours spans tables. */
    private static String tableOf(SdkRequest request) {
        Object named = request.getValueForField("RequestItems", Object.class)
                .or(() -> request.getValueForField("TableName", Object.class))
                .orElseThrow();
        return String.valueOf(
                named instanceof Map<?, ?> batch ? batch.keySet().iterator().next() : named);
    }

    private double indexUnits(SdkRequest request) {
        if (request instanceof PutItemRequest put) {
            return index.unitsToPut(put.item());
        } else if (request instanceof DeleteItemRequest delete) {
            return unitsToUnindex(delete.key());
        }
        return ((BatchWriteItemRequest) request)
                .requestItems().getOrDefault(etasTable, List.of()).stream()
                        .mapToDouble(write -> write.putRequest() == null
                                ? unitsToUnindex(write.deleteRequest().key())
                                : index.unitsToPut(write.putRequest().item()))
                        .sum();
    }

    private static double reported(SdkResponse response) {
        Object field =
                response.getValueForField("ConsumedCapacity", Object.class).orElse(List.of());
        List<?> tables = field instanceof List<?> list ? list : List.of(field);
        return tables.stream()
                .mapToDouble(table -> ((ConsumedCapacity) table).capacityUnits())
                .sum();
    }

    private double unitsToUnindex(Map<String, AttributeValue> key) {
        return index.unitsToDelete(
                requireNonNull(key.get(Table.ETAS.partitionKey())).s());
    }
}
