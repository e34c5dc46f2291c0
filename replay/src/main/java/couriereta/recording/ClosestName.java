package couriereta.recording;

import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name or id that a slip of the hand most likely meant. */
public final class ClosestName {
    /** One slip is allowed for every so many characters, or part of them. */
    private static final int CHARACTERS_PER_SLIP = 4;

    private static final int MOST_SLIPS = 3;

    private ClosestName() {}

    /**
     * The first of the closest candidates, or null if none is close. Case does not count; a character that is added,
     * dropped, changed or swapped with its neighbour is one slip.
     */
    public static @Nullable String to(String text, Iterable<String> candidates) {
        String wanted = text.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MOST_SLIPS, (wanted.length() + CHARACTERS_PER_SLIP - 1) / CHARACTERS_PER_SLIP);
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(allowed);
        String nearest = null;
        int fewest = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            int slips = distance.apply(wanted, candidate.toLowerCase(Locale.ROOT));
            if (slips >= 0 && slips < fewest && slips < wanted.length()) {
                nearest = candidate;
                fewest = slips;
            }
        }
        return nearest;
    }
}
