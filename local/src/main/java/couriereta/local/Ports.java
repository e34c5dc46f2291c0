package couriereta.local;

import couriereta.settings.UsageException;
import java.net.URI;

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

    static URI endpoint(String host, int port) {
        return URI.create("http://" + host + ":" + port);
    }

    static UsageException unavailable(String service, String host, int port) {
        return new UsageException("the local " + service + " cannot listen on " + host + ":" + port
                + ": the port is taken (is `courier-eta services` running already?), or the address is not this"
                + " machine's");
    }
}
