package couriereta.training;

import couriereta.local.TopicRecord;
import couriereta.recording.DeliverySchedule;
import couriereta.schedule.Scheduler;
import java.time.Instant;
import java.util.List;

/** Gives each call to several dispatchers at once, and decodes each batch once for all. They share nothing that changes, so every run ends the same. */
record SideBySide(List<Dispatcher> dispatchers) implements Scheduler.Functions {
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
        dispatchers
                .get(0)
                .pipeline()
                .feed(
                        now,
                        batch,
                        readings ->
                                dispatchers.parallelStream().forEach(dispatcher -> dispatcher.ingest(now, readings)));
    }
}
