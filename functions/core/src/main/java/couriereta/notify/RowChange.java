package couriereta.notify;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.text.Ids;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A change of {@code delivery_etas}. */
public sealed interface RowChange extends Change {
    /** As it is now, or as it last was. */
    EtaRow row();

    @Override
    List<Notification> notifications();

    /** A write. {@code old} is null for a delivery's first row. */
    record Written(@Nullable EtaRow old, EtaRow row) implements RowChange {
        @Override
        public List<Notification> notifications() {
            if (row.stop().ending() != null) {
                boolean told =
                        old != null && row.stop().ending().equals(old.stop().ending());
                return told ? List.of() : List.of(new Notification(EventType.FINISHED, row.calculatedAt(), row, null));
            }
            if (old != null && old.stop().ending() != null) {
                return new Written(null, row).notifications();
            }
            List<Notification> news = new ArrayList<>(0);
            for (EventType type : announced()) {
                news.add(new Notification(type, row.calculatedAt(), row, old));
            }
            return news;
        }

        /** Null unless this is the first row of its delivery. */
        public @Nullable Notification trackingStarted() {
            boolean first = old == null
                    || !old.stop()
                            .attempt()
                            .listedAt()
                            .equals(row.stop().attempt().listedAt());
            return first && row.stop().ending() == null
                    ? new Notification(EventType.TRACKING_STARTED, row.calculatedAt(), row, null)
                    : null;
        }

        private Set<EventType> announced() {
            Set<EventType> types = EnumSet.noneOf(EventType.class);
            // A phone that names an unassigned delivery for the first time takes it from nobody.
            if (old != null
                    && !Ids.same(old.courierId(), row.courierId())
                    && (old.courierId() != null || row.stop().assigned())) {
                types.add(EventType.REASSIGNED);
            }
            if (old != null
                    && old.signal() != row.signal()
                    && (row.stop().isCurrent() || row.stop().status() == null)) {
                types.add(EventType.SIGNAL_CHANGED);
            }
            if (isNew(any -> any.announced().arrival())) {
                types.add(EventType.ETA_CHANGED);
            }
            if (row.announced().approachedIn()
                    > (old == null ? 0 : old.announced().approachedIn())) {
                types.add(EventType.APPROACHING);
            }
            if (begins(any -> any.stop().arrivedAt())) {
                types.add(EventType.ARRIVED);
            }
            if (begins(any -> any.stop().departedAt())) {
                types.add(EventType.DEPARTED);
            }
            if (row.level() != (old == null ? RiskLevel.OK : old.level())) {
                types.add(EventType.RISK_CHANGED);
            }
            return types;
        }

        private boolean isNew(Function<EtaRow, @Nullable Instant> time) {
            return time.apply(row) != null && (old == null || !Objects.equals(time.apply(old), time.apply(row)));
        }

        /** A late fix may correct the time afterwards, which is no second visit. */
        private boolean begins(Function<EtaRow, @Nullable Instant> time) {
            return time.apply(row) != null && (old == null || time.apply(old) == null);
        }
    }

    /** A row that is removed without its ending is one of which nothing else was left, and so ends by what it shows. */
    record Removed(EtaRow row, Instant at) implements RowChange {
        /** DynamoDB gives the time in whole seconds, which can put it before the row's last write. */
        @Override
        public List<Notification> notifications() {
            Instant time = Collections.max(List.of(at.truncatedTo(ChronoUnit.SECONDS), row.calculatedAt()));
            return row.stop().ending() != null
                    ? List.of()
                    : List.of(new Notification(EventType.FINISHED, time, row, null));
        }
    }
}
