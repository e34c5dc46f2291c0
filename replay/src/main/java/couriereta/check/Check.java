package couriereta.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Problem;
import couriereta.fix.Fix;
import couriereta.fix.Ignored;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.ingest.IngestReport;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.MappingFile;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a sample through the pipeline, and works out what stands between these two files and good ETAs. */
public final class Check {
    /** A healthy fleet has a few percent of junk in all. */
    private static final double NOTABLE_REJECTIONS = 0.1;

    private static final int RECORDS_TRIED = 500;

    private final EventsFile events;
    private final List<DeliverySpan> deliveries;
    private final Settings settings;
    private final Sample sample;
    private final SampleRun rehearsal;
    private final List<Finding> findings = new ArrayList<>();
    private final CheckedOrders orders;
    private final FixDecoder decoder;
    private @Nullable String draft;

    /** The mapping that a draft adds to. */
    private String mapping;

    private Check(EventsFile events, Function<Sample, CheckedOrders> ordersOf, Settings settings, int mostFixes) {
        this.events = events;
        this.settings = settings;
        mapping = settings.mapping();
        decoder = FixDecoder.of(settings);
        sample = Sample.of(events, decoder, mostFixes);
        orders = ordersOf.apply(sample);
        deliveries = requireNonNullElse(orders.spans(), List.of());
        rehearsal = new SampleRun(sample, deliveries, settings, decoder);
    }

    /** The events must have a record. */
    public static Assessment run(EventsFile events, List<DeliverySpan> deliveries, Settings settings, int mostFixes) {
        return new Check(events, sample -> CheckedOrders.of(deliveries), settings, mostFixes).assess();
    }

    /** The same of a deliveries file, whose headings may be its own. {@code err} gets the file's warnings. */
    static Assessment run(EventsFile events, Path deliveries, Settings settings, int mostFixes, PrintWriter err) {
        return new Check(events, sample -> CheckedOrders.read(deliveries, sample, settings, err), settings, mostFixes)
                .assess();
    }

    private Assessment assess() {
        IngestReport fixes = rehearsal.fixes;
        FixTiming timing = FixTiming.of(sample);
        List<Assessment.Rejected> rejections = rejections();
        SeenVisits visits = SeenVisits.of(sample, rehearsal, settings);
        Optional.ofNullable(orders.finding()).ifPresent(findings::add);
        // Until the payloads can be read, nothing else that they seem to say is worth a word.
        if (rehearsal.shareRejectedAs(Reason.MISSING_FIELD) + rehearsal.shareRejectedAs(Reason.UNKNOWN_SCHEMA) > 0.5) {
            findings.add(noSchema());
        } else {
            noteRejections(rejections);
            findings.addAll(timing.findings(sample, rehearsal, settings));
            findings.addAll(UnitCheck.of(sample));
            if (fixes.ignored() > fixes.fixes()) {
                findings.add(Finding.of(
                        "ignored",
                        fixes.fixes() == 0,
                        "%,d messages are ignored, and only %,d are fixes. See that the mapping's ignore and last_known take no good ones.",
                        fixes.ignored(),
                        fixes.fixes()));
            }
            if (orders.spans() != null) {
                findings.addAll(new Matching(sample, deliveries, rehearsal, settings).findings());
                visits.finding(sample, settings).ifPresent(findings::add);
            }
            rehearsal.couriersByProblem.forEach((problem, couriers) -> findings.add(phones(problem, couriers)));
        }
        findings.sort(Comparator.comparing(finding -> !finding.fatal()));
        int underWay = rehearsal.underWay().size();
        return new Assessment(
                sample.records().size(),
                fixes.fixes(),
                fixes.ignored(),
                sample.whole(),
                sample.byCourier().size(),
                sample.fixes()
                        .collect(Collectors.groupingBy(
                                fix -> fix.schema().label(), TreeMap::new, Collectors.counting())),
                rehearsal.share(fixes.accepted()),
                rehearsal.share(fixes.duplicate()),
                rehearsal.share(fixes.idle()),
                rehearsal.share(fixes.rejected()),
                rejections,
                timing.intervalSeconds(),
                timing.clockOffsetSeconds(),
                underWay,
                rehearsal.open.size() - underWay,
                underWay == 0 ? null : Double.valueOf((double) rehearsal.withEta.size() / underWay),
                visits.closed(),
                visits.share(),
                findings,
                wholeDraft());
    }

    /** There is one mapping for both files, so a draft carries on what the user has already, where it can. */
    private @Nullable String wholeDraft() {
        String drafted = requireNonNullElse(draft, "") + requireNonNullElse(orders.draft(), "");
        if (drafted.isEmpty() || mapping.isEmpty()) {
            return drafted.isEmpty() ? null : drafted;
        }
        String own = new String(MappingFile.bytesOf(mapping), UTF_8).stripTrailing() + "\n";
        boolean isJson = own.matches("(?s)\\W*\\{.*");
        boolean clashes = draft != null && !MappingFile.load(mapping).own().isEmpty();
        return isJson || clashes ? "# Add this to your mapping.\n" + drafted : own + drafted;
    }

    private List<Assessment.Rejected> rejections() {
        RejectionRemedies cures = new RejectionRemedies(sample, settings);
        return rehearsal.fixes.rejectedByReason().entrySet().stream()
                .sorted(Map.Entry.<Reason, Long>comparingByValue().reversed())
                .map(reason -> new Assessment.Rejected(
                        reason.getKey().label(),
                        reason.getValue(),
                        Ids.printable(requireNonNull(rehearsal.firstRejections.get(reason.getKey()))
                                .detail()),
                        cures.of(reason.getKey())))
                .toList();
    }

    private void noteRejections(List<Assessment.Rejected> rejections) {
        boolean mostAreRejected = rehearsal.share(rehearsal.fixes.rejected()) > 0.5;
        for (Assessment.Rejected rejected : rejections) {
            boolean fatal = mostAreRejected && rejected.equals(rejections.get(0));
            if (fatal || rehearsal.share(rejected.count()) >= NOTABLE_REJECTIONS) {
                findings.add(Finding.of(
                        rejected.reason(),
                        fatal,
                        "%.0f%% of the fixes are rejected as %s: %s. The cure: %s.",
                        100 * rehearsal.share(rejected.count()),
                        rejected.reason(),
                        rejected.example(),
                        rejected.cure()));
            }
        }
    }

    private Finding noSchema() {
        for (String name : MappingFile.SHIPPED) {
            FixDecoder shipped = new FixDecoder(MappingFile.load(name), settings.timeZone(), decoder.registry());
            List<Reading> readings = sample.records().stream()
                    .limit(RECORDS_TRIED)
                    .flatMap(record -> Sample.decode(record, shipped).stream())
                    .filter(reading -> !(reading instanceof Ignored))
                    .toList();
            if (RejectionRemedies.most(readings, Fix.class::isInstance)) {
                mapping = name;
                return Finding.of(
                        "no_schema",
                        true,
                        "No schema matches most payloads, but a shipped mapping does. Use --mapping %s.",
                        name);
            }
        }
        draft = DraftMapping.of(events, sample, deliveries, settings, decoder);
        Rejection example = rehearsal.firstRejections.getOrDefault(
                Reason.MISSING_FIELD, rehearsal.firstRejections.get(Reason.UNKNOWN_SCHEMA));
        return Finding.of(
                "no_schema",
                true,
                "No schema matches most payloads: %s. They need a mapping (--mapping, ETA_MAPPING), which `courier-eta check` drafts.",
                requireNonNull(example).detail());
    }

    private Finding phones(Problem problem, Set<String> couriers) {
        String what = switch (problem) {
            case TWO_DEVICES -> "share their id with a second phone";
            case CLOCK -> "have a phone whose clock is wrong";
            case POOR_GPS -> "had a run of fixes with poor accuracy";
            case BAD_DESTINATION -> throw new IllegalArgumentException("no problem of a phone");
        };
        return Finding.of(
                problem.label(),
                false,
                "%,d of %,d couriers %s, such as \"%s\".",
                couriers.size(),
                sample.byCourier().size(),
                what,
                couriers.iterator().next());
    }
}
