package couriereta.lambda.events;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** An address that takes posts. The address may be a secret, so no failure shows more of it than the host. */
public final class Webhook {
    static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    private final URI address;

    public Webhook(URI address) {
        this.address = address;
    }

    /** Any answer but a 2xx is an {@link IllegalStateException}. */
    public void post(String contentType, String body) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .timeout(TIMEOUT)
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            HttpResponse<Void> answer = HTTP.send(request, HttpResponse.BodyHandlers.discarding());
            if (answer.statusCode() / 100 != 2) {
                throw refusalOf(answer);
            }
        } catch (IOException e) {
            throw new IllegalStateException(address.getHost() + " did not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }

    /** Slack gives {@code Retry-After} in seconds. HTTP's other form, a date, counts as none. */
    private IllegalStateException refusalOf(HttpResponse<?> answer) {
        String refusal = address.getHost() + " answered " + answer.statusCode();
        String seconds = answer.headers().firstValue("Retry-After").orElse("");
        return seconds.matches("\\d{1,18}")
                ? new RetryAfterException(refusal, Duration.ofSeconds(Long.parseLong(seconds)))
                : new IllegalStateException(refusal);
    }
}
