package couriereta.check;

import couriereta.recording.ClosestName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** An id of the events and one of the deliveries that match nothing, and are likely meant to be the same. */
record NearMiss(String inEvents, String inDeliveries) {
    private static final int MOST_COMPARED = 50;

    /** Case, punctuation and leading zeros first, then a prefix on one side only, then a slip of the hand. */
    static Optional<NearMiss> among(Collection<String> inEvents, Collection<String> inDeliveries) {
        for (UnaryOperator<String> essence :
                List.<UnaryOperator<String>>of(NearMiss::bare, id -> bare(id.replaceAll("\\D", "")))) {
            Map<String, String> byEssence = new HashMap<>();
            inDeliveries.forEach(id -> byEssence.putIfAbsent(essence.apply(id), id));
            byEssence.remove("");
            for (String id : inEvents) {
                String other = byEssence.get(essence.apply(id));
                if (other != null) {
                    return Optional.of(new NearMiss(id, other));
                }
            }
        }
        return inEvents.stream()
                .limit(MOST_COMPARED)
                .flatMap(id -> slipOf(id, inDeliveries).stream())
                .findFirst();
    }

    /** Ids that differ only in their numbers are those of two couriers. */
    private static Optional<NearMiss> slipOf(String id, Collection<String> candidates) {
        String letters = id.replaceAll("\\d", "");
        List<String> others = candidates.stream()
                .filter(other -> !other.replaceAll("\\d", "").equals(letters))
                .toList();
        return others.stream()
                .filter(other ->
                        Math.min(id.length(), other.length()) > 2 && (id.contains(other) || other.contains(id)))
                .findFirst()
                .or(() -> Optional.ofNullable(ClosestName.to(id, others)))
                .map(other -> new NearMiss(id, other));
    }

    private static String bare(String id) {
        return id.replaceAll("(?<!\\d)0+(?=\\d)", "")
                .replaceAll("[^\\p{L}\\p{N}]", "")
                .toLowerCase(Locale.ROOT);
    }

    String describe() {
        return " A near miss: \"" + inEvents + "\" in the events, \"" + inDeliveries + "\" in the deliveries.";
    }
}
