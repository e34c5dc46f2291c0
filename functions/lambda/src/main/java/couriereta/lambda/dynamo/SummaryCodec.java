package couriereta.lambda.dynamo;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import couriereta.text.Labelled;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The stored form of a {@link FleetSummary}: a sequence of CBOR values. docs/tables.md has the layout. */
public final class SummaryCodec {
    private static final int FORMAT = 1;

    private SummaryCodec() {}

    public static byte[] toGzip(FleetSummary summary) {
        return encode(summary).toGzip();
    }

    static Cbor.Writer encode(FleetSummary summary) {
        Cbor.Writer out = new Cbor.Writer().whole(FORMAT).whole(summary.counts().size());
        summary.counts()
                .forEach((outlook, count) -> out.text(outlook.zone())
                        .text(outlook.client())
                        .label(outlook.level())
                        .label(outlook.status())
                        .label(outlook.signal())
                        .whole(outlook.reached() ? 1 : 0)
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
            Outlook outlook = new Outlook(
                    in.text(),
                    in.text(),
                    Labelled.parse(RiskLevel.class, in.text()),
                    Labelled.parse(SlaStatus.class, in.text()),
                    Labelled.parse(Signal.class, in.text()),
                    in.flag());
            counts.put(outlook, in.whole());
        }
        Map<String, FleetSummary.Holder> holders = in.map(
                () -> new FleetSummary.Holder(Set.copyOf(in.list(in::text)), in.optional(in::position), in.time()));
        return new FleetSummary(counts, holders, in.count(), in.count());
    }
}
