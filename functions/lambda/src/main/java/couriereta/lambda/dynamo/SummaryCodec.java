package couriereta.lambda.dynamo;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import couriereta.text.Labelled;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The stored form of a {@link FleetSummary}: a sequence of CBOR values. */
public final class SummaryCodec {
    private static final int FORMAT = 1;
    private static final int REACHED = 1;
    private static final int PLANNED = 2;

    /** A hash map's order follows its enums' addresses, so the compressed size would differ from run to run. */
    private static final Comparator<Outlook> ORDER = Comparator.comparing(Outlook::zone)
            .thenComparing(Outlook::client)
            .thenComparing(Outlook::level)
            .thenComparing(Outlook::status)
            .thenComparing(Outlook::signal)
            .thenComparing(Outlook::reached)
            .thenComparing(Outlook::planned);

    private SummaryCodec() {}

    public static byte[] toGzip(FleetSummary summary) {
        return encode(summary).toGzip();
    }

    static Cbor.Writer encode(FleetSummary summary) {
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT).whole(summary.counts().size());
        Map<Outlook, Long> sorted = new TreeMap<>(ORDER);
        sorted.putAll(summary.counts());
        sorted.forEach((outlook, count) -> out.text(outlook.zone())
                .text(outlook.client())
                .label(outlook.level())
                .label(outlook.status())
                .label(outlook.signal())
                .whole(outlook.reached() ? REACHED : outlook.planned() ? PLANNED : 0)
                .whole(count));
        out.map(
                summary.holders(),
                holder -> out.list(List.copyOf(holder.zones()), out::text)
                        .optional(holder.position(), out::position)
                        .time(holder.lastReceivedAt()));
        return out.whole(summary.followed()).whole(summary.silent());
    }

    public static FleetSummary decode(Cbor.Reader in) {
        Map<Outlook, Long> counts = new HashMap<>();
        for (long left = in.expectFormat(FORMAT).whole(); left > 0; left--) {
            String zone = in.text();
            String client = in.text();
            RiskLevel level = Labelled.parse(RiskLevel.class, in.text());
            SlaStatus status = Labelled.parse(SlaStatus.class, in.text());
            Signal signal = Labelled.parse(Signal.class, in.text());
            long stage = in.whole();
            counts.put(
                    new Outlook(zone, client, level, status, signal, stage == REACHED, stage == PLANNED), in.whole());
        }
        Map<String, FleetSummary.Holder> holders = in.map(
                () -> new FleetSummary.Holder(Set.copyOf(in.list(in::text)), in.optional(in::position), in.time()));
        return new FleetSummary(counts, holders, in.count(), in.count());
    }
}
