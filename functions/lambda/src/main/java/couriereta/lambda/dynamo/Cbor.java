package couriereta.lambda.dynamo;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import couriereta.geo.Position;
import couriereta.text.Labelled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Jackson's CBOR streams over a byte array, without the checked exceptions that an array cannot cause. */
final class Cbor {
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

        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        private final JsonGenerator cbor = unchecked(() -> FACTORY.createGenerator(bytes));

        Writer whole(long number) {
            return write(() -> cbor.writeNumber(number));
        }

        Writer flag(boolean set) {
            return whole(set ? 1 : 0);
        }

        Writer decimal(double number) {
            return write(() -> cbor.writeNumber(number));
        }

        Writer decimals(double[] numbers) {
            whole(numbers.length);
            Arrays.stream(numbers).forEach(this::decimal);
            return this;
        }

        Writer text(String text) {
            return write(() -> cbor.writeString(text));
        }

        Writer bytes(byte[] raw) {
            return write(() -> cbor.writeBinary(raw));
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

    static final class Reader {
        private final JsonParser cbor;

        /** Whether the parser is on a value that has been looked at but not taken. */
        private boolean peeked;

        Reader(byte[] bytes) {
            cbor = unchecked(() -> FACTORY.createParser(bytes));
        }

        boolean hasMore() {
            peeked = peeked || unchecked(() -> cbor.nextToken() != null);
            return peeked;
        }

        long whole() {
            return unchecked(() -> next().getLongValue());
        }

        boolean flag() {
            return whole() == 1;
        }

        double decimal() {
            return Sane.number(unchecked(() -> next().getDoubleValue()));
        }

        double[] decimals() {
            return list(this::decimal).stream().mapToDouble(Double::doubleValue).toArray();
        }

        String text() {
            return unchecked(() -> next().getText());
        }

        byte[] bytes() {
            return unchecked(() -> next().getBinaryValue());
        }

        Instant time() {
            return Sane.time(whole());
        }

        Position position() {
            return Sane.position(decimal(), decimal());
        }

        <T> @Nullable T optional(Supplier<T> readIt) {
            if (hasMore() && cbor.hasToken(JsonToken.VALUE_NULL)) {
                next();
                return null;
            }
            return readIt.get();
        }

        <T> List<T> list(Supplier<T> readOne) {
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
