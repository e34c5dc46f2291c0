package couriereta.local;

import static java.util.Objects.requireNonNull;
import static software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity.TOTAL;

import couriereta.lambda.dynamo.ItemSizes;
import couriereta.lambda.dynamo.Table;
import couriereta.settings.Resources;
import java.util.List;
import java.util.Map;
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
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * Adds up the capacity units that DynamoDB would bill for the calls it sees. dynalite reports those of the tables;
 * refused conditional writes and the at-risk index are added here.
 */
public final class CapacityMeter implements ExecutionInterceptor {
    private final String etasTable;
    private final AtRiskIndexMeter index = new AtRiskIndexMeter();
    private double readUnits;
    private double writeUnits;

    /** The rows' table must be empty at first. */
    public CapacityMeter(Resources resources) {
        etasTable = Table.ETAS.nameIn(resources);
    }

    public synchronized double readUnits() {
        return readUnits;
    }

    public synchronized double writeUnits() {
        return writeUnits;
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
        double units = reported(context.response());
        if (context.request() instanceof PutItemRequest put) {
            writeUnits += units + (put.tableName().equals(etasTable) ? index.unitsToPut(put.item()) : 0);
        } else if (context.request() instanceof DeleteItemRequest delete) {
            writeUnits += units + (delete.tableName().equals(etasTable) ? unitsToUnindex(delete.key()) : 0);
        } else if (context.request() instanceof BatchWriteItemRequest batch) {
            writeUnits += units;
            for (WriteRequest write : batch.requestItems().getOrDefault(etasTable, List.of())) {
                writeUnits += write.putRequest() == null
                        ? unitsToUnindex(write.deleteRequest().key())
                        : index.unitsToPut(write.putRequest().item());
            }
        } else if (context.request() instanceof DynamoDbRequest) {
            // dynalite takes every scan for an eventually consistent one. A read that finds nothing is billed too.
            boolean consistentScan =
                    context.request() instanceof ScanRequest scan && Boolean.TRUE.equals(scan.consistentRead());
            readUnits += Math.max(0.5, units) * (consistentScan ? 2 : 1);
        }
    }

    @Override
    public synchronized void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        if (context.exception() instanceof ConditionalCheckFailedException) {
            writeUnits += context.request() instanceof PutItemRequest put
                    ? Capacity.unitsToWrite(ItemSizes.of(put.item()))
                    : 1;
        }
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
