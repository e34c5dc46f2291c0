package couriereta.cli.operate;

import static java.util.Objects.requireNonNull;

import couriereta.advance.DestinationMemo;
import couriereta.advance.Stores;
import couriereta.archive.ArchiveFiles;
import couriereta.courier.CourierState;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.ingest.Archive;
import couriereta.ingest.Ingest;
import couriereta.ingest.IngestReport;
import couriereta.lambda.CurrentModel;
import couriereta.lambda.Platform;
import couriereta.lambda.firehose.ArchiveRecords;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.local.LocalArchive;
import couriereta.local.ParquetFolder;
import couriereta.local.ScratchFolder;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges quarantined fixes again. A courier's state has long forgotten their time, so the history stands in for it: it
 * tells the resends, the jumps and what an earlier run has brought in. They are written to it as files, not through
 * Firehose, so that the next run sees them at once.
 */
final class Redrive {
    /** No topic has it, so a state's memory of real batches is left alone. */
    private static final int OWN_PARTITION = 1_000_000;

    /** What became of the fixes. */
    static final class Counts {
        long selected;
        long passed;
        long known;
        long idle;
        long ignored;
        long withoutPayload;
        final Map<Reason, Long> rejected = new EnumMap<>(Reason.class);
    }

    final Counts counts = new Counts();
    private final Settings settings;
    private final Stores stores;
    private final ArchiveFiles archiveFiles;
    private final KnownFixes known;
    private final Ingest ingest;
    private final Clock clock;
    private final boolean dryRun;

    Redrive(Platform platform, ArchiveFiles archiveFiles, ArchiveDatabase sql, boolean dryRun) throws SQLException {
        settings = platform.settings();
        stores = platform.stores(platform.calls(Duration.ofDays(1)));
        clock = platform.clock();
        this.archiveFiles = archiveFiles;
        this.dryRun = dryRun;
        known = new KnownFixes(
                archiveFiles,
                sql,
                settings.timeZone(),
                stores.destinations().scan().deliveries().values());
        ingest = new Ingest(
                settings,
                new CurrentModel(platform)
                        .get(
                                platform.calls(Duration.ofMinutes(1)),
                                new Telemetry(
                                        "redrive", settings.resources().stage(), "redrive", clock, platform.log())),
                new DestinationMemo(settings.destinationMemo()),
                stores,
                Archive.NONE,
                clock);
    }

    /** Counts a line that has nothing to judge. */
    void skipWithoutPayload() {
        counts.selected++;
        counts.withoutPayload++;
    }

    /** {@code suspicions} has an entry for each reading. */
    void send(List<Reading> readings, IdentityHashMap<Reading, Suspicion> suspicions) throws IOException, SQLException {
        counts.selected += readings.size();
        List<Fix> fixes = new ArrayList<>();
        for (Reading reading : readings) {
            Reading judged =
                    reading instanceof Fix fix ? settings.couriers().filter().check(fix) : reading;
            if (judged instanceof Fix fix) {
                fixes.add(fix);
            } else if (judged instanceof Rejection rejection) {
                counts.rejected.merge(rejection.reason(), 1L, Long::sum);
            } else {
                counts.ignored++;
            }
        }
        List<Archive.Entry> entries = fixes.isEmpty() ? List.of() : accepted(fixes, suspicions);
        counts.passed += entries.size();
        if (!entries.isEmpty()) {
            // Rows first: a fix that is in the history is not sent again.
            if (!dryRun) {
                advance(entries.stream().map(Archive.Entry::fix).toList());
            }
            archive(entries);
        }
    }

    private List<Archive.Entry> accepted(List<Fix> fixes, IdentityHashMap<Reading, Suspicion> suspicions)
            throws SQLException {
        fixes.sort(Comparator.comparing(Fix::eventTime));
        Map<String, NavigableMap<Instant, Position>> tracks =
                known.around(fixes, settings.couriers().afreshAfter());
        Map<String, NavigableMap<Instant, Position>> withThese = new HashMap<>();
        tracks.forEach((courier, track) -> withThese.put(courier, new TreeMap<>(track)));
        fixes.stream()
                .filter(fix -> suspicions.get(fix) == Suspicion.NONE)
                .forEach(fix -> trackOf(fix, withThese).putIfAbsent(fix.eventTime(), fix.position()));
        List<Archive.Entry> entries = new ArrayList<>();
        for (Fix fix : fixes) {
            NavigableMap<Instant, Position> track = trackOf(fix, tracks);
            String deliveryId = fix.deliveryId() != null ? fix.deliveryId() : known.stopOf(fix);
            if (track.containsKey(fix.eventTime())) {
                counts.known++;
            } else if (isOffTrack(fix, requireNonNull(suspicions.get(fix)), track, trackOf(fix, withThese))) {
                counts.rejected.merge(Reason.JUMP, 1L, Long::sum);
            } else if (deliveryId == null) {
                counts.idle++;
            } else {
                track.put(fix.eventTime(), fix.position());
                entries.add(new Archive.Entry(fix, deliveryId, fix.delay().compareTo(settings.watermark()) > 0));
            }
        }
        return entries;
    }

    /** {@code withThese} is the track with the quarantined fixes that are under no suspicion. */
    private boolean isOffTrack(
            Fix fix,
            Suspicion suspicion,
            NavigableMap<Instant, Position> track,
            NavigableMap<Instant, Position> withThese) {
        Instant time = fix.eventTime();
        Map.Entry<Instant, Position> before = track.lowerEntry(time);
        Map.Entry<Instant, Position> after = track.higherEntry(time);
        return switch (suspicion) {
            // The courier has really moved if what follows bears it out.
            case NONE -> {
                Map.Entry<Instant, Position> next = withThese.higherEntry(time);
                yield jumps(fix, before) && (next == null || jumps(fix, next) || jumps(fix, after));
            }
            case FAULTY_DEVICE -> jumps(fix, before);
            // Ingest measured from a fix that the history may lack, so a gap in the history clears nothing.
            case JUMP ->
                before == null
                        || before.getKey()
                                .plus(settings.couriers().afreshAfter())
                                .isBefore(time)
                        || jumps(fix, before)
                        || jumps(fix, after);
            // The jump rule cannot clear it: the other phone may be near, or the followed one long silent.
            case SECOND_PHONE -> true;
        };
    }

    private boolean jumps(Fix fix, Map.@Nullable Entry<Instant, Position> other) {
        return other != null
                && settings.couriers()
                        .jump()
                        .separates(
                                new Waypoint(other.getKey(), other.getValue()),
                                new Waypoint(fix.eventTime(), fix.position()));
    }

    private static NavigableMap<Instant, Position> trackOf(
            Fix fix, Map<String, NavigableMap<Instant, Position>> tracks) {
        return requireNonNull(tracks.get(Ids.fold(fix.courierId())));
    }

    /** Only a fix that is newer than all that is known of its courier, and still says where they are, can move a row. */
    private void advance(List<Fix> fixes) {
        Instant oldest = clock.instant().minus(settings.eta().rowTtl());
        List<Fix> recent =
                fixes.stream().filter(fix -> fix.eventTime().isAfter(oldest)).toList();
        Found<CourierState> states = stores.couriers()
                .find(recent.stream().map(fix -> Ids.fold(fix.courierId())).collect(Collectors.toSet()));
        IngestReport report = ingest.run(recent.stream()
                .filter(fix -> {
                    CourierState state = states.get(Ids.fold(fix.courierId()));
                    Sighting newest = state == null ? null : state.newest();
                    return newest == null || fix.eventTime().isAfter(newest.eventTime());
                })
                .map(Redrive::onOwnPartition)
                .toList());
        if (!report.faults().bugs().isEmpty()) {
            throw new IllegalStateException("a bug kept a courier's rows from their fixes: "
                    + report.faults().bugs().get(0));
        }
    }

    private static Reading onOwnPartition(Fix fix) {
        Receipt first = fix.receipt();
        return fix.with(new Receipt(
                first.topic(),
                new RecordPosition(OWN_PARTITION, fix.eventTime().toEpochMilli(), 0),
                first.recordTime(),
                first.receivedAt(),
                first.payload()));
    }

    private void archive(List<Archive.Entry> entries) throws IOException, SQLException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            LocalArchive drafts = new LocalArchive(scratch.resolve("archive"), scratch.resolve("."));
            drafts.history().append(ArchiveRecords.history(entries, settings.timeZone()));
            drafts.flush();
            List<Path> files = ParquetFolder.filesIn(drafts.folder(), ParquetTable.HISTORY);
            if (!dryRun) {
                files.forEach(file ->
                        archiveFiles.put(drafts.folder().relativize(file).toString(), file));
            }
            known.add(files);
        }
    }
}
