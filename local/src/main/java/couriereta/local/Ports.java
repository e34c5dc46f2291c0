package couriereta.local;

import couriereta.settings.UsageException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;

/** Where the local services listen. Zero takes any free port. */
public record Ports(String host, int dynamoDb, int dataApi, int firehose, int eventBridge) {
    public static final String LOOPBACK = "127.0.0.1";

    public static final Ports ANY = new Ports(LOOPBACK, 0, 0, 0, 0);

    /** The ports that {@code sam local invoke} is configured for. */
    public static final Ports FIXED = new Ports(LOOPBACK, 8410, 8411, 8412, 8413);

    public Ports withHost(String address) {
        return new Ports(address, dynamoDb, dataApi, firehose, eventBridge);
    }

    /** Of services that run on these ports, none of which may be zero. */
    public Endpoints endpoints() {
        return new Endpoints(
                endpoint(host, dynamoDb),
                endpoint(host, dataApi),
                endpoint(host, firehose),
                endpoint(host, eventBridge));
    }

    /**
     * For a server that binds its port some time after it is chosen. It is taken from below the range that the system hands
     * out, or a server that starts meanwhile could be given the same one.
     */
    public static int free() throws IOException {
        for (int left = 100; ; left--) {
            try (ServerSocket probe = new ServerSocket(
                    ThreadLocalRandom.current().nextInt(20_000, 32_000), 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException taken) {
                if (left == 0) {
                    throw taken;
                }
            }
        }
    }

    static URI endpoint(String host, int port) {
        return URI.create("http://" + host + ":" + port);
    }

    static UsageException unavailable(String service, String host, int port) {
        return new UsageException("the local " + service + " cannot listen on " + host + ":" + port
                + ": the port is taken (is `courier-eta services` running already?), or the address is not this"
                + " machine's");
    }
}
