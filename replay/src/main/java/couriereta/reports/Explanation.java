package couriereta.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What {@code explain} prints: the stories of the deliveries that had one id on one day.
 *
 * @param earlier the day's other deliveries with the id, the earliest first
 * @param alsoUsedOn the days just before on which another delivery with the id had its last event
 */
record Explanation(@JsonUnwrapped Story latest, List<Story> earlier, List<LocalDate> alsoUsedOn) {

    /** At least one of the deliveries has an event on this day of the timeline. */
    static Explanation of(List<DeliveryEvents> deliveries, LocalDate day) {
        List<Story> stories = deliveries.stream()
                .filter(delivery ->
                        delivery.events().stream().anyMatch(event -> event.day().equals(day)))
                .map(Story::of)
                .toList();
        return new Explanation(
                stories.get(stories.size() - 1),
                stories.subList(0, stories.size() - 1),
                deliveries.stream()
                        .map(delivery -> delivery.events()
                                .get(delivery.events().size() - 1)
                                .day())
                        .filter(day::isAfter)
                        .distinct()
                        .toList());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (!alsoUsedOn.isEmpty()) {
            lines.add("Another delivery had this id on %s. To see it, give that day as --until."
                    .formatted(alsoUsedOn.stream().map(LocalDate::toString).collect(Collectors.joining(", "))));
            lines.add("");
        }
        for (Story story : earlier) {
            lines.addAll(story.lines());
            lines.addAll(List.of("", "The id was then used again, for another delivery.", ""));
        }
        lines.addAll(latest.lines());
        return lines;
    }
}
