package couriereta.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Infers when the records of a file were received, from the timestamps they claim.
 *
 * <p>The clock follows the claims and never goes back. A claim that is ahead of the clock moves it, unless the records
 * after it carry on from the old time. So no gap is too long in a file that is in order, and a stray claim is judged by
 * the time of its neighbours.
 */
final class ReceiptClock {
    /** The first and the last record have neighbours on one side only, so only such a distance makes them strays. */
    private static final Duration LONE_END = Duration.ofDays(366);

    /** A file may start while a courier is sending what a tunnel held back. Such fixes do not speak against the first. */
    private static final Duration HELD_BACK = Duration.ofMinutes(4);

    private @Nullable Instant now;
    private long claimsSeen;

    /** The receipt time of the next record, given the claims that follow it in the file. */
    Instant receive(Instant claim, Collection<Instant> following) {
        if (now == null || claim.isAfter(now)) {
            now = corrected(claim, following);
        }
        claimsSeen++;
        return now;
    }

    /** Null until a record has claimed a time. */
    @Nullable
    Instant now() {
        return now;
    }

    private Instant corrected(Instant claim, Collection<Instant> following) {
        if (now != null && claimsSeen > 1 && following.isEmpty() && farApart(now, claim)) {
            return now;
        }
        if (now == null && following.size() > 1 && following.stream().allMatch(next -> farApart(claim, next))) {
            return following.stream().limit(2).min(Instant::compareTo).orElseThrow();
        }

        Instant earliestAgainst = claim;
        int against = 0;
        int inFavour = 1;
        int inFavourSinceLastAgainst = 0;
        for (Instant next : following) {
            if (!next.isBefore(now == null ? claim.minus(HELD_BACK) : claim)) {
                inFavourSinceLastAgainst += vouchesFor(claim, next) ? 1 : 0;
            } else if (now == null || !next.isBefore(now)) { // One behind the clock is late either way.
                against++;
                inFavour += inFavourSinceLastAgainst;
                inFavourSinceLastAgainst = 0;
                earliestAgainst = next.isBefore(earliestAgainst) ? next : earliestAgainst;
            }
        }
        boolean winsTie = now == null || (against == 1 && inFavourSinceLastAgainst > 0);
        return inFavour > against || (inFavour == against && winsTie) ? claim : earliestAgainst;
    }

    /** A record from beyond the next long gap says nothing about this one. */
    private boolean vouchesFor(Instant claim, Instant later) {
        return now == null || later.toEpochMilli() - claim.toEpochMilli() <= claim.toEpochMilli() - now.toEpochMilli();
    }

    private static boolean farApart(Instant earlier, Instant later) {
        return Duration.between(earlier, later).compareTo(LONE_END) > 0;
    }
}
