package couriereta.lambda.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Answers as Confluent's reference says that a registry does, on loopback. Values are encoded by Avro's own writer. */
public final class FakeRegistry implements AutoCloseable {
    public record Answer(int status, String body) {}

    /** The Authorization header of each request. */
    public final List<String> requests = new CopyOnWriteArrayList<>();

    public volatile Answer outage;

    private final Map<String, ObjectNode> byPath = new ConcurrentHashMap<>();
    private final HttpServer server;

    public FakeRegistry() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** JSON is written with single quotes. */
    public ObjectNode register(String path, String schema) {
        ObjectNode answer = JsonNodeFactory.instance.objectNode().put("schema", schema.replace('\'', '"'));
        byPath.put(path, answer);
        return answer;
    }

    /** Registers the schema, and returns the value, which is given in Avro's JSON, as a serializer would send it. */
    public byte[] serialize(int id, String schema, String value) throws IOException {
        register("/schemas/ids/" + id, schema);
        Schema parsed = new Schema.Parser().parse(schema.replace('\'', '"'));
        Object datum = new GenericDatumReader<>(parsed)
                .read(null, DecoderFactory.get().jsonDecoder(parsed, value.replace('\'', '"')));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder encoder = EncoderFactory.get().blockingBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(parsed).write(datum, encoder);
        encoder.flush();
        return framed(id, bytes.toByteArray());
    }

    public static byte[] framed(int id, byte[] body) {
        return ByteBuffer.allocate(5 + body.length)
                .put((byte) 0)
                .putInt(id)
                .put(body)
                .array();
    }

    private void answer(HttpExchange exchange) throws IOException {
        requests.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        ObjectNode found = byPath.get(exchange.getRequestURI().getPath());
        Answer answer = outage != null
                ? outage
                : found == null ? new Answer(404, "{\"error_code\":40403}") : new Answer(200, found.toString());
        byte[] body = answer.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(answer.status(), body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
