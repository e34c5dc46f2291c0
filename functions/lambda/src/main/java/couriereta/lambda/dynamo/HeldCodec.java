package couriereta.lambda.dynamo;

import couriereta.fix.Envelope;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Held readings as they are stored: the records that brought them, as gzipped CBOR whose layout is in docs/tables.md. Quarantine may
 * yet need their bytes.
 */
final class HeldCodec {
    private static final int FORMAT = 1;

    /** A phone's records are nearly alike, so side by side they compress best. */
    private static final Comparator<Reading> BY_COURIER =
            Comparator.comparing(reading -> String.valueOf(reading.courierId()));

    private HeldCodec() {}

    static byte[] encode(List<Reading> readings) {
        List<Receipt> receipts =
                readings.stream().sorted(BY_COURIER).map(Reading::receipt).toList();
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT).whole(receipts.size());
        long offset = 0;
        long millis = 0;
        for (Receipt receipt : receipts) {
            Envelope envelope = receipt.envelope();
            out.whole(receipt.position().offset() - offset)
                    .whole(receipt.recordTime().toEpochMilli() - millis);
            offset = receipt.position().offset();
            millis = receipt.recordTime().toEpochMilli();
            out.whole(receipt.receivedAt().toEpochMilli() - millis)
                    .whole(receipt.position().index())
                    .text(receipt.topic())
                    .optional(envelope.key(), key -> out.bytes(joined(key)))
                    .list(
                            List.copyOf(envelope.headers().entrySet()),
                            header -> out.text(header.getKey()).bytes(joined(header.getValue())))
                    .bytes(messageOf(receipt));
        }
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(zipped)) {
            zip.write(out.toBytes());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return zipped.toByteArray();
    }

    /** Bytes that are not in a known format are a {@link RuntimeException}. */
    static List<Reading> decode(int partition, byte[] stored, Function<Receipt, List<Reading>> decoder) {
        Cbor.Reader in;
        try (InputStream zip = new GZIPInputStream(new ByteArrayInputStream(stored))) {
            in = new Cbor.Reader(zip.readAllBytes());
        } catch (IOException notGzip) {
            throw new UncheckedIOException(notGzip);
        }
        if (in.whole() != FORMAT) {
            throw new IllegalArgumentException("the held readings are in a format from a later release");
        }
        List<Reading> readings = new ArrayList<>();
        long offset = 0;
        long millis = 0;
        for (long left = in.whole(); left > 0; left--) {
            offset += in.whole();
            millis += in.whole();
            Instant receivedAt = Instant.ofEpochMilli(millis + in.whole());
            int index = (int) in.whole();
            String topic = in.text();
            ByteBuffer key = in.optional(() -> ByteBuffer.wrap(in.bytes()));
            Map<String, ByteBuffer> headers = new TreeMap<>();
            for (long count = in.whole(); count > 0; count--) {
                headers.put(in.text(), ByteBuffer.wrap(in.bytes()));
            }
            Receipt record = new Receipt(
                    topic,
                    new RecordPosition(partition, offset, 0),
                    Instant.ofEpochMilli(millis),
                    receivedAt,
                    ByteBuffer.wrap(in.bytes()),
                    new Envelope(key, headers));
            // An array's element was stored alone, and gets its place back.
            for (Reading reading : decoder.apply(record)) {
                Receipt alone = reading.receipt();
                readings.add(
                        reading.with(alone.part(index + alone.position().index(), alone.payload(), alone.envelope())));
            }
        }
        readings.sort(Comparator.comparing(reading -> reading.receipt().position(), RecordPosition.TOPIC_ORDER));
        return readings;
    }

    /** An element of a message is stored without the others, and a mapping may have known the message by its first. */
    static boolean comesBack(Reading reading, Function<Receipt, List<Reading>> decoder) {
        Receipt receipt = reading.receipt();
        Envelope envelope = receipt.envelope();
        if (!envelope.before().hasRemaining()) {
            return true;
        }
        Receipt alone =
                receipt.part(0, ByteBuffer.wrap(messageOf(receipt)), new Envelope(envelope.key(), envelope.headers()));
        return decoder.apply(alone).stream()
                .map(again -> again.with(receipt))
                .toList()
                .equals(List.of(reading));
    }

    /** The receipt's fix as a message of its own, which is what is stored. */
    private static byte[] messageOf(Receipt receipt) {
        return joined(
                receipt.envelope().before(),
                receipt.payload(),
                receipt.envelope().after());
    }

    private static byte[] joined(ByteBuffer... parts) {
        ByteBuffer whole = ByteBuffer.allocate(
                Stream.of(parts).mapToInt(ByteBuffer::remaining).sum());
        Stream.of(parts).forEach(part -> whole.put(part.duplicate()));
        return whole.array();
    }
}
