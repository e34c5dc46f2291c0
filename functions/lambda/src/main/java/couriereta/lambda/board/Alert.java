package couriereta.lambda.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.route.DestinationStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reason not to trust the board, shown as a banner. An outage must not look like a calm day.
 *
 * @param since when the part that is down last worked, if it ever did
 * @param sinceLabel what happened then
 */
record Alert(
        String code, String title, String detail, @Nullable Instant since, String sinceLabel) {
    private static final Duration READ_OVERDUE = Duration.ofSeconds(20);

    /** Four of ingest's batch windows. */
    private static final Duration FEED_OVERDUE = Duration.ofSeconds(60);

    /** Refresh and watch run each minute, and one missed run is no outage. */
    private static final Duration RUN_OVERDUE = Duration.ofMinutes(3);

    /** Fewer silent couriers than this are flat batteries and tunnels, however small the fleet. */
    private static final int MANY_COURIERS = 5;

    private static final int NAMED_ROWS = 3;

    /** The pipeline is judged as of {@code fleet}, so that a failed read does not accuse everything else. */
    static List<Alert> all(Snapshot fleet, Snapshot shown, @Nullable String readFailure, Instant now) {
        return Stream.of(
                        database(shown, readFailure, now),
                        feed(fleet).or(() -> partOfFeed(fleet)),
                        refresh(fleet),
                        doubt(fleet),
                        watch(fleet),
                        unreadable(shown))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Alert> database(Snapshot snapshot, @Nullable String failure, Instant now) {
        return when(
                failure != null || isOverdue(snapshot.readAt(), READ_OVERDUE, now),
                new Alert(
                        "database",
                        "DynamoDB cannot be read.",
                        Objects.requireNonNullElse(failure, "It is slow to answer."),
                        snapshot.readAt(),
                        "Last read"));
    }

    /** Receipt times are Kafka's, so a backlog counts as an outage. A state that no fix has reached has the epoch. */
    private static Optional<Alert> feed(Snapshot snapshot) {
        Instant last = snapshot.states().values().stream()
                .map(CourierState::lastReceivedAt)
                .filter(Instant.EPOCH::isBefore)
                .max(Comparator.naturalOrder())
                .or(() -> snapshot.rows().stream()
                        .map(EtaRow::sighting)
                        .filter(Objects::nonNull)
                        .map(Sighting::eventTime)
                        .max(Comparator.naturalOrder()))
                .orElse(null);
        return when(
                isOverdue(last, FEED_OVERDUE, snapshot.readAt()),
                new Alert(
                        "feed",
                        "No positions are arriving.",
                        "ETAs do not follow the couriers, so green does not mean on time.",
                        last,
                        "Last position"));
    }

    /** As when one partition is stuck, or a release of the app sends only bad fixes. */
    private static Optional<Alert> partOfFeed(Snapshot snapshot) {
        int silent = snapshot.summary().silent();
        int followed = snapshot.summary().followed();
        return when(
                silent >= MANY_COURIERS && 4 * silent >= followed,
                new Alert(
                        "silence",
                        silent + " of " + followed + " couriers have no live signal.",
                        "Part of the feed may be down.",
                        null,
                        ""));
    }

    private static Optional<Alert> refresh(Snapshot snapshot) {
        Instant last = snapshot.orders().cache().refreshedAt();
        return when(
                isOverdue(last, RUN_OVERDUE, snapshot.readAt()),
                new Alert(
                        "refresh",
                        "Orders are not being refreshed.",
                        "New, finished and reassigned deliveries do not show.",
                        last,
                        "Last refresh"));
    }

    private static Optional<Alert> doubt(Snapshot snapshot) {
        Instant since = snapshot.orders().cache().marks().get(DestinationStore.Mark.DOUBTED);
        return when(
                since != null,
                new Alert(
                        "doubt",
                        "Most orders have vanished from the orders database at once.",
                        "They stay listed for a few minutes in case it is being reloaded, and so do finished ones.",
                        since,
                        "First missed"));
    }

    private static Optional<Alert> watch(Snapshot snapshot) {
        Instant last = snapshot.orders().cache().watchedAt();
        return when(
                isOverdue(last, RUN_OVERDUE, snapshot.readAt()),
                new Alert(
                        "watch",
                        "Silent couriers are not being watched.",
                        "Their stops and those without an ETA will not turn red.",
                        last,
                        "Last run"));
    }

    private static Optional<Alert> unreadable(Snapshot snapshot) {
        List<String> ids = snapshot.hidden();
        String named = ids.stream()
                .limit(NAMED_ROWS)
                .collect(Collectors.joining(", ", "", ids.size() > NAMED_ROWS ? " and more" : ""));
        return when(
                !ids.isEmpty(),
                new Alert(
                        "unreadable",
                        ids.size() == 1 ? "1 delivery is not shown." : ids.size() + " deliveries are not shown.",
                        "The stored row cannot be read for " + named + ". Watch rebuilds such rows each minute.",
                        null,
                        ""));
    }

    private static boolean isOverdue(@Nullable Instant last, Duration allowed, Instant now) {
        return last == null || last.plus(allowed).isBefore(now);
    }

    private static Optional<Alert> when(boolean raised, Alert alert) {
        return raised ? Optional.of(alert) : Optional.empty();
    }
}
