package couriereta.board;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskBands;
import couriereta.estimate.Scorer;
import couriereta.lambda.Platform;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The board's two requests. */
final class BoardApi {
    /** Less than the page waits, so that a slow DynamoDB is not taken for a dead server. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** What the page needs to know once. */
    record Page(String label, BoardOptions.@Nullable Tiles tiles, double highOverMinutes, double criticalOverMinutes) {}

    /** An answer's own fields, beside those that say how far to trust them. */
    record Answer<T>(
            @JsonUnwrapped T content, List<Alert> alerts, Instant readAt, Instant now, long nextReadInMs, Page page) {}

    private record Reading(Snapshot snapshot, @Nullable String failure) {}

    private final Platform platform;
    private final Scorer scorer;
    private final SharedReading shared;
    private final Page page;

    BoardApi(Platform platform, String label, BoardOptions.@Nullable Tiles tiles) {
        this.platform = platform;
        scorer = platform.scorer();
        shared = new SharedReading(new TableReader(platform)::read, platform.clock());
        RiskBands bands = scorer.rules().bands();
        page = new Page(
                label,
                tiles,
                bands.highOver().toSeconds() / 60.0,
                bands.criticalOver().toSeconds() / 60.0);
    }

    void deliveries(Context request) {
        Filter filter = Filter.of(request.queryParamMap());
        Reading reading = read(request);
        answer(request, Overview.of(reading.snapshot(), filter), reading);
    }

    void delivery(Context request) {
        String id = request.queryParam("id");
        if (id == null) {
            throw new BadRequestResponse("Name the delivery: /api/delivery?id=...");
        }
        Reading reading = read(request);
        EtaRow row = reading.snapshot().rows().stream()
                .filter(candidate -> candidate.deliveryId().equals(id))
                .findFirst()
                .orElseThrow(() -> new NotFoundResponse("No active delivery has this id."));
        answer(request, Detail.of(row, reading.snapshot(), scorer), reading);
    }

    private Reading read(Context request) {
        // The page sends this after a click or a key, which must not wait for a scan.
        boolean atOnce = "wait=0".equals(request.header("Prefer"));
        SharedReading.State state = shared.get(atOnce ? Duration.ZERO : PATIENCE);
        String failure = state.failure() == null
                ? null
                : ReadFailure.explain(state.failure(), platform.settings().resources());
        if (state.snapshot() == null) {
            throw new ServiceUnavailableResponse(
                    Objects.requireNonNullElse(failure, "The first read has not finished."));
        }
        return new Reading(state.snapshot(), failure);
    }

    private void answer(Context request, Record content, Reading reading) {
        Instant now = platform.clock().instant();
        List<Alert> alerts = Alert.all(reading.snapshot(), reading.failure(), now);
        request.json(new Answer<>(
                content,
                alerts,
                reading.snapshot().readAt(),
                now,
                shared.untilNext().toMillis(),
                page));
    }
}
