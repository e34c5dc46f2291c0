package couriereta.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Firehose's {@code PutRecordBatch}, with its limits. */
final class FirehoseEndpoint extends AwsJsonEndpoint {
    private static final int MAX_RECORDS = 500;
    private static final int MAX_RECORD_BYTES = 1000 << 10;
    private static final int MAX_BATCH_BYTES = 4 << 20;

    /** Where a stream's records end up. */
    interface Destination {
        void append(List<byte[]> records) throws IOException, SQLException;
    }

    private final Map<String, Destination> streams;

    FirehoseEndpoint(Map<String, Destination> streams) {
        super("Firehose_20150804.PutRecordBatch");
        this.streams = streams;
    }

    @Override
    JsonNode answer(JsonNode request) throws IOException, SQLException {
        String stream = request.path("DeliveryStreamName").asText();
        Destination destination = streams.get(stream);
        if (destination == null) {
            throw new Refusal("ResourceNotFoundException", "No stream " + stream + "; there are " + streams.keySet());
        }
        List<byte[]> records = new ArrayList<>();
        for (JsonNode record : request.path("Records")) {
            records.add(record.required("Data").binaryValue());
        }
        checkLimits(records);
        destination.append(records);

        ObjectNode reply = JSON.createObjectNode().put("FailedPutCount", 0).put("Encrypted", false);
        ArrayNode responses = reply.putArray("RequestResponses");
        records.forEach(record ->
                responses.addObject().put("RecordId", UUID.randomUUID().toString()));
        return reply;
    }

    private static void checkLimits(List<byte[]> records) {
        if (records.isEmpty() || records.size() > MAX_RECORDS) {
            throw new Refusal("ValidationException", "A batch holds 1 to 500 records, not " + records.size());
        }
        if (records.stream().anyMatch(record -> record.length > MAX_RECORD_BYTES)) {
            throw new Refusal("ValidationException", "A record exceeds 1,000 KiB");
        }
        if (records.stream().mapToLong(record -> record.length).sum() > MAX_BATCH_BYTES) {
            throw new Refusal("InvalidArgumentException", "The batch exceeds 4 MiB");
        }
    }
}
