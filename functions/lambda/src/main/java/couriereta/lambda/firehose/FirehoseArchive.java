package couriereta.lambda.firehose;

import couriereta.fix.Rejection;
import couriereta.lambda.aws.Calls;
import couriereta.notify.Notification;
import couriereta.pipeline.Archive;
import couriereta.settings.Settings;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponse;
import software.amazon.awssdk.services.firehose.model.Record;

/** History, quarantine and timeline, each through its own Firehose stream. */
public final class FirehoseArchive implements Archive {
    private final FirehoseClient client;
    private final Settings settings;
    private final Calls calls;

    private FirehoseArchive(FirehoseClient client, Settings settings, Calls calls) {
        this.client = client;
        this.settings = settings;
        this.calls = calls;
    }

    public static FirehoseArchive of(FirehoseClient client, Settings settings, Calls calls) {
        return new FirehoseArchive(client, settings, calls);
    }

    @Override
    public void addToHistory(List<Entry> entries) {
        send(settings.resources().historyStream(), ArchiveRecords.history(entries, settings.timeZone()));
    }

    @Override
    public void quarantine(List<Rejection> rejections) {
        send(settings.resources().quarantineStream(), ArchiveRecords.quarantine(rejections));
    }

    public void addToTimeline(List<Notification> notifications) {
        send(settings.resources().timelineStream(), ArchiveRecords.timeline(notifications, settings.timeZone()));
    }

    /** Firehose answers 200 even when it took only some records; the others have an error code in their place. */
    private void send(String stream, List<byte[]> records) {
        calls.drain(Packer.calls(records), batch -> {
            PutRecordBatchResponse response = client.putRecordBatch(request -> request.deliveryStreamName(stream)
                    .records(batch.stream()
                            .map(data -> Record.builder()
                                    .data(SdkBytes.fromByteArrayUnsafe(data))
                                    .build())
                            .toList())
                    .overrideConfiguration(calls.deadline()));
            return IntStream.range(0, batch.size())
                    .filter(at -> response.requestResponses().get(at).errorCode() != null)
                    .mapToObj(batch::get)
                    .toList();
        });
    }
}
