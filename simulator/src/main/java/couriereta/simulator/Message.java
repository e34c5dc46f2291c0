package couriereta.simulator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Kafka record, as it reaches the broker. */
public final class Message {
    private final Instant receivedAt;
    private final String driverId;
    private final @Nullable String value;
    private final List<ExpectedVerdict> fates;

    Message(Instant receivedAt, String driverId, @Nullable String value, List<ExpectedVerdict> fates) {
        this.receivedAt = receivedAt;
        this.driverId = driverId;
        this.value = value;
        this.fates = fates;
    }

    public Instant receivedAt() {
        return receivedAt;
    }

    /** The record's key. */
    public String driverId() {
        return driverId;
    }

    /** A fix, an array of fixes or junk; null for a tombstone. */
    public @Nullable String value() {
        return value;
    }

    /** One for each fix in the value. */
    List<ExpectedVerdict> fates() {
        return fates;
    }
}
