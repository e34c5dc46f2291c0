package couriereta.lambda.dynamo;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The models that have been published and not taken back. A change takes effect at a stated time, by which every instance has heard
 * of it: two that scored one courier with different models would announce arrivals that go back and forth.
 *
 * @param version from 1; each change adds one
 * @param models newest first; the first that can be loaded is in use
 * @param from when {@code models} takes the place of {@code earlier}
 */
public record ModelHistory(long version, List<Entry> models, Instant from, List<Entry> earlier) {
    public static final ModelHistory NONE = new ModelHistory(0, List.of(), Instant.EPOCH, List.of());

    /** How long an instance goes by the history that it has read. */
    public static final Duration READ_EVERY = Duration.ofMinutes(1);

    public static final Duration NOTICE = READ_EVERY.plusSeconds(30);
    public static final int MOST_KEPT = 10;

    /** A publisher whose clock is further ahead than this must not put the change off. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /**
     * One publication.
     *
     * @param key of its file's parts. No two publications share one, even of the same file.
     */
    public record Entry(String id, String key, int parts, Instant publishedAt) {}

    public List<Entry> inEffectAt(Instant now) {
        return now.isBefore(from) && from.isBefore(now.plus(LONGEST_WAIT)) ? earlier : models;
    }

    /** The next version, with this list. */
    public ModelHistory then(List<Entry> next, Instant now) {
        return new ModelHistory(
                version + 1, next.stream().limit(MOST_KEPT).toList(), now.plus(NOTICE), inEffectAt(now));
    }

    /** Whether an instance may still ask for that publication's file. */
    public boolean needs(Entry entry) {
        return models.contains(entry) || earlier.contains(entry);
    }
}
