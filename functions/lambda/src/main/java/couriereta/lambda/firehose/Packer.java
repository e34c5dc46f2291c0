package couriereta.lambda.firehose;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Packs JSON lines into few records, since Firehose bills each in steps of 5 KB, and the records into few calls. */
final class Packer {
    static final int MOST_RECORD_BYTES = 1000 * 1024;
    /** Dynamic partitioning splits no more than this out of one record. */
    private static final int MOST_LINES_PER_RECORD = 500;

    private static final int MOST_CALL_BYTES = 4 * 1024 * 1024;
    private static final int MOST_RECORDS_PER_CALL = 500;
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .rootValueSeparator("")
            .build();

    interface Line<T> {
        void writeFields(T value, JsonGenerator json) throws IOException;
    }

    private Packer() {}

    static <T> List<byte[]> records(List<T> values, Line<T> format) {
        List<byte[]> records = new ArrayList<>();
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int lines = 0;
        try (JsonGenerator json = JSON.createGenerator(line)) {
            for (T value : values) {
                json.writeStartObject();
                format.writeFields(value, json);
                json.writeEndObject();
                json.writeRaw('\n');
                json.flush();
                if (lines == MOST_LINES_PER_RECORD || record.size() + line.size() > MOST_RECORD_BYTES) {
                    records.add(record.toByteArray());
                    record.reset();
                    lines = 0;
                }
                line.writeTo(record);
                line.reset();
                lines++;
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        if (lines > 0) {
            records.add(record.toByteArray());
        }
        return records;
    }

    static List<List<byte[]>> calls(List<byte[]> records) {
        List<List<byte[]>> calls = new ArrayList<>();
        List<byte[]> call = new ArrayList<>();
        int bytes = 0;
        for (byte[] record : records) {
            if (calls.isEmpty() || call.size() == MOST_RECORDS_PER_CALL || bytes + record.length > MOST_CALL_BYTES) {
                call = new ArrayList<>();
                calls.add(call);
                bytes = 0;
            }
            call.add(record);
            bytes += record.length;
        }
        return calls;
    }
}
