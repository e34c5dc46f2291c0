package couriereta.route;

import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What refresh remembers of a delivery's past. The orders database shows only its present. A time that is not known, because the
 * delivery was there before refresh first ran, is the epoch.
 *
 * @param listedAt when it first appeared. An id that is used again has a new one.
 * @param givenAt when it last came to a courier, or first appeared
 * @param renewedAt when it last became a task of its own again: a visit from before then was an earlier attempt
 * @param firstPromise null unless the promise has changed
 * @param failures how often it was reopened after it had failed
 * @param earlier its last few spells before the present one, oldest first
 */
public record Lifetime(
        Instant listedAt,
        Instant givenAt,
        Instant renewedAt,
        @Nullable Instant firstPromise,
        int failures,
        List<Spell> earlier) {

    public static final Lifetime UNKNOWN =
            new Lifetime(Instant.EPOCH, Instant.EPOCH, Instant.EPOCH, null, 0, List.of());

    /** An id that returns later than this after its closing is another delivery. */
    public static final Duration RETURNS_WITHIN = Duration.ofHours(2);

    private static final int MOST_SPELLS = 3;

    /** What the stop was like until it was reopened or moved back. Fixes from then may have yet to be read. */
    public record Spell(
            Instant until,
            Instant renewedAt,
            @Nullable Integer sequence,
            @Nullable Closing closing) {}

    /**
     * Of an open delivery as the database now lists it.
     *
     * @param old as it was published; null if it is new
     * @param movedBack whether it is now behind a stop that it was ahead of
     * @param newSince since when a new delivery may have been with its courier
     */
    public static Lifetime of(
            Delivery listed, @Nullable Delivery old, boolean movedBack, Instant newSince, Instant now) {
        Closing closing = old == null ? null : old.closing();
        if (old == null
                || (closing != null && closing.missedAt().plus(RETURNS_WITHIN).isBefore(now))) {
            return new Lifetime(now, newSince, Instant.EPOCH, null, 0, List.of());
        }
        Lifetime life = old.lifetime();
        boolean failed = closing != null && closing.kind() == Closing.Kind.FAILED;
        boolean renewed = failed
                || movedBack
                || !listed.promise().equals(old.promise())
                || !Objects.equals(listed.details().windowStart(), old.details().windowStart());
        boolean given = listed.courierId() != null && !Ids.same(listed.courierId(), old.courierId());
        List<Spell> spells = new ArrayList<>(life.earlier);
        if (closing != null || movedBack) {
            spells.add(new Spell(now, life.renewedAt, old.stopSequence(), closing));
        }
        return new Lifetime(
                        life.listedAt,
                        given ? now : life.givenAt,
                        renewed ? now : life.renewedAt,
                        life.firstPromise,
                        life.failures + (failed ? 1 : 0),
                        List.copyOf(spells.subList(Math.max(0, spells.size() - MOST_SPELLS), spells.size())))
                .promising(old.promise(), listed.promise());
    }

    public Lifetime promising(Instant before, Instant after) {
        return firstPromise != null || before.equals(after)
                ? this
                : new Lifetime(listedAt, givenAt, renewedAt, before, failures, earlier);
    }

    /** Null for a time in the present spell. */
    @Nullable
    Spell spellAt(Instant time) {
        for (int at = 0; at < earlier.size(); at++) {
            Spell spell = earlier.get(at);
            if (time.isBefore(spell.until())) {
                return spell;
            }
        }
        return null;
    }

    Lifetime during(Spell spell) {
        return new Lifetime(listedAt, givenAt, spell.renewedAt(), firstPromise, failures, List.of());
    }
}
