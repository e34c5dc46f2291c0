package couriereta.pipeline;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.fix.Fix;
import couriereta.ingest.IngestReport;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.util.List;
import java.util.Map;

/** Sends courier {@code c}'s fixes one at a time, with every part under the test's control. Places are metres north. */
final class Handset {
    final Pipeline pipeline;
    String courier = "c";
    String naming;
    Double accuracyM;
    double delaySeconds = 1;
    IngestReport total = IngestReport.NONE;

    Handset(Delivery... stops) {
        pipeline = new Pipeline(Map.of());
        pipeline.refresh(List.of(stops));
    }

    /** With one stop, {@code A}, this far north. */
    static Handset boundFor(double metres) {
        return new Handset(Shift.stop("A", metres, 1));
    }

    /** A fix that is received at this second, and by the phone's clock {@link #delaySeconds} old. */
    Fix fix(double seconds, double metres, Double speedKmh) {
        return new Fix(
                pipeline.nextReceipt(seconds),
                Samples.SCHEMA,
                courier,
                naming,
                Samples.at(seconds - delaySeconds),
                Samples.northOfStart(metres),
                speedKmh,
                null,
                accuracyM,
                null);
    }

    void send(double seconds, double metres, Double speedKmh) {
        total = total.plus(pipeline.send(fix(seconds, metres, speedKmh)));
    }

    /** A fix every 10 s from {@code from} until before {@code to}, on a ride that left the start at second 0 at 5 m/s. */
    Handset ride(int from, int to) {
        for (int second = from; second < to; second += 10) {
            send(second, 5 * second, 18.0);
        }
        return this;
    }

    EtaRow row() {
        return pipeline.row("A");
    }

    Problem problem() {
        return row().stop().problem();
    }

    double rowMetres() {
        return Samples.START.metresTo(row().sighting().position());
    }

    boolean everHad(Problem problem) {
        return pipeline.memory.rowWrites.stream().anyMatch(row -> row.stop().problem() == problem);
    }
}
