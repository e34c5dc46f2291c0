package couriereta.cli.accuracy;

import couriereta.cli.files.DeliverySchedule;
import couriereta.cli.files.TopicRecord;
import couriereta.cli.replay.Timeline;
import java.time.Instant;
import java.util.List;

/** Gives each call to several dispatchers at once. They share nothing that changes, so every run ends the same. */
record SideBySide(List<Dispatcher> dispatchers) implements Timeline.Functions {
    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        return dispatchers.parallelStream()
                .map(dispatcher -> dispatcher.refresh(now, orders))
                .toList()
                .contains(true);
    }

    @Override
    public void watch(Instant now) {
        dispatchers.parallelStream().forEach(dispatcher -> dispatcher.watch(now));
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        dispatchers.parallelStream().forEach(dispatcher -> dispatcher.ingest(now, batch));
    }
}
