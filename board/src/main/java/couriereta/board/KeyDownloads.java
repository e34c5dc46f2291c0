package couriereta.board;

import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import couriereta.lambda.telemetry.Telemetry;
import java.io.IOException;
import java.net.URL;
import java.util.Map;

/** Fetches the issuer's keys, and logs the failures that Nimbus would hide behind its cache and its rate limit. */
final class KeyDownloads implements ResourceRetriever {
    private final ResourceRetriever http;
    private final Telemetry telemetry;
    private volatile boolean lastFailed;

    KeyDownloads(ResourceRetriever http, Telemetry telemetry) {
        this.http = http;
        this.telemetry = telemetry;
    }

    boolean lastFailed() {
        return lastFailed;
    }

    @Override
    public Resource retrieveResource(URL address) throws IOException {
        try {
            Resource keys = http.retrieveResource(address);
            lastFailed = false;
            return keys;
        } catch (IOException failure) {
            lastFailed = true;
            telemetry.warn("cannot read the issuer's keys", Map.of("error", failure.toString()));
            throw failure;
        }
    }
}
