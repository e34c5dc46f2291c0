package couriereta.lambda.firehose;

import couriereta.lambda.aws.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponse;
import software.amazon.awssdk.services.firehose.model.Record;

/** Puts records into one Firehose stream. */
record StreamWriter(FirehoseClient client, String stream) {
    /** Firehose answers 200 even when it took only some records; the others have an error code in their place. */
    void put(List<byte[]> records, Calls calls, Consumer<byte[]> onTaken) {
        calls.drain(Packer.calls(records), batch -> {
            PutRecordBatchResponse response = client.putRecordBatch(request -> request.deliveryStreamName(stream)
                    .records(batch.stream()
                            .map(data -> Record.builder()
                                    .data(SdkBytes.fromByteArrayUnsafe(data))
                                    .build())
                            .toList())
                    .overrideConfiguration(calls.deadline()));
            List<byte[]> refused = new ArrayList<>();
            for (int at = 0; at < batch.size(); at++) {
                if (response.requestResponses().get(at).errorCode() == null) {
                    onTaken.accept(batch.get(at));
                } else {
                    refused.add(batch.get(at));
                }
            }
            return refused;
        });
    }
}
