package couriereta.local;

import static java.util.Objects.requireNonNull;

import couriereta.lambda.dynamo.ItemSizes;
import couriereta.lambda.dynamo.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The write units that the at-risk index adds to each change of a row. The rows' table must be empty at first. */
public final class AtRiskIndexMeter {
    private static final String ID = Table.ETAS.partitionKey();
    private static final List<String> KEYS = List.of(ID, Table.AT_RISK.partitionKey(), Table.AT_RISK.sortKey());

    private final Map<String, Map<String, AttributeValue>> entries = new HashMap<>();

    /** An entry is written when what it projects changes; when its key changes, the old one is deleted too. */
    public double unitsToPut(Map<String, AttributeValue> row) {
        String id = requireNonNull(row.get(ID)).s();
        if (!row.keySet().containsAll(KEYS)) {
            return unitsToDelete(id);
        }
        Map<String, AttributeValue> entry = new HashMap<>(row);
        entry.keySet()
                .removeIf(name ->
                        !KEYS.contains(name) && !Table.AT_RISK.included().contains(name));
        Map<String, AttributeValue> old = entries.put(id, entry);
        if (entry.equals(old)) {
            return 0;
        }
        boolean moved = old != null && KEYS.stream().anyMatch(key -> !Objects.equals(old.get(key), entry.get(key)));
        return unitsToWrite(entry) + (moved ? unitsToWrite(old) : 0);
    }

    public double unitsToDelete(String deliveryId) {
        return unitsToWrite(entries.remove(deliveryId));
    }

    private static double unitsToWrite(@Nullable Map<String, AttributeValue> entry) {
        return entry == null ? 0 : Capacity.unitsToWrite(ItemSizes.of(entry));
    }
}
