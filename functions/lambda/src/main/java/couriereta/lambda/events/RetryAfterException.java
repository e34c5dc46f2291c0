package couriereta.lambda.events;

import java.time.Duration;

/** A {@link Webhook} refused a post, and said how long to wait before the next. */
final class RetryAfterException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    final Duration pause;

    RetryAfterException(String refusal, Duration pause) {
        super(refusal + ", and asked for a pause of " + pause.toSeconds() + " s");
        this.pause = pause;
    }
}
