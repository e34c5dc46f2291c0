package couriereta.lambda.dynamo;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import couriereta.geo.Position;
import couriereta.text.Labelled;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Jackson's CBOR streams over a byte array, without the checked exceptions that an array cannot cause. */
public final class Cbor {
    private static final CBORFactory FACTORY = CBORFactory.builder()
            .enable(CBORGenerator.Feature.WRITE_MINIMAL_DOUBLES)
            .build();

    private Cbor() {}

    private interface Step<T> {
        T run() throws IOException;
    }

    private static <T> T unchecked(Step<T> step) {
        try {
            return step.run();
        } catch (IOException notCbor) {
            throw new IllegalArgumentException("not the CBOR that was expected", notCbor);
        }
    }

    static final class Writer {
        private interface Write {
            void run() throws IOException;
        }

        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final JsonGenerator cbor = unchecked(() -> FACTORY.createGenerator(bytes));

        Writer whole(long number) {
            return write(() -> cbor.writeNumber(number));
        }

        Writer decimal(double number) {
            return write(() -> cbor.writeNumber(number));
        }

        Writer text(String text) {
            return write(() -> cbor.writeString(text));
        }

        Writer label(Labelled constant) {
            return text(constant.label());
        }

        Writer time(Instant time) {
            return whole(time.toEpochMilli());
        }

        Writer position(Position position) {
            return decimal(position.lat()).decimal(position.lon());
        }

        /** A null, or what {@code writeIt} writes, which must not start with one. */
        <T> Writer optional(@Nullable T value, Consumer<T> writeIt) {
            if (value == null) {
                return write(cbor::writeNull);
            }
            writeIt.accept(value);
            return this;
        }

        <T> Writer list(List<T> elements, Consumer<T> writeOne) {
            whole(elements.size());
            elements.forEach(writeOne);
            return this;
        }

        <T> Writer map(Map<String, T> entries, Consumer<T> writeValue) {
            whole(entries.size());
            entries.forEach((key, value) -> {
                text(key);
                writeValue.accept(value);
            });
            return this;
        }

        byte[] toGzip() {
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            write(() -> {
                try (OutputStream zip = new GZIPOutputStream(zipped)) {
                    zip.write(toBytes());
                }
            });
            return zipped.toByteArray();
        }

        byte[] toBytes() {
            write(cbor::close);
            return bytes.toByteArray();
        }

        private Writer write(Write write) {
            try {
                write.run();
                return this;
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
    }

    public static final class Reader {
        private final JsonParser cbor;

        /** Whether the parser is on a value that has been looked at but not taken. */
        private boolean peeked;

        public Reader(byte[] bytes) {
            cbor = unchecked(() -> FACTORY.createParser(bytes));
        }

        public static Reader ofGzip(byte[] zipped) {
            return new Reader(unchecked(() -> new GZIPInputStream(new ByteArrayInputStream(zipped)).readAllBytes()));
        }

        /** Takes the number that a stored value starts with. */
        public Reader expectFormat(int format) {
            if (whole() != format) {
                throw new IllegalArgumentException("the value is in a format from a later release");
            }
            return this;
        }

        public <T> Map<String, T> map(Supplier<T> readValue) {
            Map<String, T> entries = new LinkedHashMap<>();
            for (long left = whole(); left > 0; left--) {
                entries.put(text(), readValue.get());
            }
            return entries;
        }

        public boolean hasMore() {
            peeked = peeked || unchecked(() -> cbor.nextToken() != null);
            return peeked;
        }

        public long whole() {
            return unchecked(() -> next().getLongValue());
        }

        public int count() {
            return Math.toIntExact(whole());
        }

        public boolean flag() {
            return whole() == 1;
        }

        public double decimal() {
            return RangeCheck.number(unchecked(() -> next().getDoubleValue()));
        }

        public String text() {
            return unchecked(() -> next().getText());
        }

        public byte[] bytes() {
            return unchecked(() -> next().getBinaryValue());
        }

        public Instant time() {
            return RangeCheck.time(whole());
        }

        public Position position() {
            return RangeCheck.position(decimal(), decimal());
        }

        public <T> @Nullable T optional(Supplier<T> readIt) {
            if (hasMore() && cbor.hasToken(JsonToken.VALUE_NULL)) {
                next();
                return null;
            }
            return readIt.get();
        }

        public <T> List<T> list(Supplier<T> readOne) {
            List<T> elements = new ArrayList<>();
            for (long left = whole(); left > 0; left--) {
                elements.add(readOne.get());
            }
            return elements;
        }

        private JsonParser next() {
            if (!hasMore()) {
                throw new IllegalArgumentException("the CBOR ends early");
            }
            peeked = false;
            return cbor;
        }
    }
}
