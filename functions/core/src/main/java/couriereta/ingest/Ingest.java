package couriereta.ingest;

import couriereta.advance.Advance;
import couriereta.advance.CourierReader;
import couriereta.advance.CourierWriter;
import couriereta.advance.DestinationMemo;
import couriereta.advance.FaultLog;
import couriereta.advance.Stores;
import couriereta.estimate.Scorer;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Advances the couriers of a batch by their readings, and archives those. Running it again finishes a failed run. */
public final class Ingest {
    /** Of the deliveries that one courier's part of a batch names, only the last so many are looked up. */
    static final int MOST_NAMED = 100;

    private final Advance advance;
    private final DestinationMemo memo;
    private final Stores stores;
    private final Archive archive;
    private final Clock clock;

    public Ingest(Settings settings, Scorer scorer, DestinationMemo memo, Stores stores, Archive archive, Clock clock) {
        this(new Advance(settings, scorer), memo, stores, archive, clock);
    }

    public Ingest(Advance advance, DestinationMemo memo, Stores stores, Archive archive, Clock clock) {
        this.advance = advance;
        this.memo = memo;
        this.stores = stores;
        this.archive = archive;
        this.clock = clock;
    }

    public IngestReport run(List<Reading> readings) {
        FaultLog faultLog = new FaultLog();
        CourierReader reader = new CourierReader(advance.settings(), stores, memo, faultLog);
        CourierWriter writer = new CourierWriter(advance, stores, reader, faultLog, clock);
        BatchVerdicts tally = new BatchVerdicts(advance.settings().watermark(), reader.known());
        Map<String, CourierReader.Request> requests = byCourier(readings, tally::addAnonymous);

        // Rows come before the archive: dispatchers are waiting for them.
        writer.advance(requests).forEach(tally::add);
        Instant rowsWrittenAt = clock.instant();

        archive.addToHistory(tally.history);
        archive.quarantine(
                tally.quarantine(() -> stores.destinations().marks().containsKey(DestinationStore.Mark.SET_UP)));
        return tally.report(writer.written(), rowsWrittenAt, faultLog.faults());
    }

    /** By folded id. Readings that name no courier go to {@code anonymous}. */
    private Map<String, CourierReader.Request> byCourier(List<Reading> readings, Consumer<Reading> anonymous) {
        Map<String, List<Reading>> grouped = new LinkedHashMap<>();
        for (Reading reading : readings) {
            String courierId = reading.courierId();
            if (courierId == null) {
                anonymous.accept(reading);
            } else {
                grouped.computeIfAbsent(Ids.fold(courierId), id -> new ArrayList<>())
                        .add(reading);
            }
        }
        Duration sharedDelay = SharedDelay.of(
                grouped.values(), advance.settings().couriers().phones().clockOff());
        Map<String, CourierReader.Request> requests = new LinkedHashMap<>();
        grouped.forEach(
                (id, own) -> requests.put(id, new CourierReader.Request(own, lastNamed(own), null, sharedDelay)));
        return requests;
    }

    private static Set<String> lastNamed(List<Reading> readings) {
        Set<String> named = new HashSet<>();
        for (int at = readings.size() - 1; at >= 0 && named.size() < MOST_NAMED; at--) {
            if (readings.get(at) instanceof Fix fix && fix.deliveryId() != null) {
                named.add(fix.deliveryId());
            }
        }
        return named;
    }
}
