package couriereta.training;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.estimate.Scorer;
import couriereta.local.ScratchFolder;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Input files with figures that can be worked out by hand. Times are seconds after noon; places are kilometres south of one door. */
final class Shift {
    static final Instant NOON = Instant.parse("2026-05-05T12:00:00Z");
    static final Settings SETTINGS = Settings.from(Map.of());

    private static ScratchFolder scratch;

    final List<String> fixes = new ArrayList<>();
    final Path events;
    final Path deliveries;
    final Path result;
    private final List<String> rows = new ArrayList<>(
            List.of("delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,created_at,delivered_at,"
                    + "stop_sequence,window_start,status"));

    private double promiseShare = 1.1;
    private int firstDay;
    private int tripsADay = Integer.MAX_VALUE;

    Shift(Path folder) {
        events = folder.resolve("events.jsonl");
        deliveries = folder.resolve("deliveries.csv");
        result = folder.resolve("result");
    }

    Shift fix(String courier, String delivery, double seconds, double kmSouthOfDoor, double kmh) {
        fixes.add(
                "{\"timestamp\":%d,\"driver_id\":\"%s\",\"delivery_id\":\"%s\",\"lat\":%s,\"lon\":-3.7,\"speed_kmh\":%s}"
                        .formatted(at(seconds).toEpochMilli(), courier, delivery, latitude(kmSouthOfDoor), kmh));
        return this;
    }

    Shift delivery(String id, double promise, double delivered) {
        return delivery(id, "centro", "", promise, -60, delivered);
    }

    Shift delivery(String id, String zone, String courier, double promise, double created, Number delivered) {
        Object end = delivered == null ? "" : at(delivered.doubleValue());
        rows.add("%s,40.4,-3.7,%s,%s,bakery,%s,%s,%s,,,%s"
                .formatted(id, at(promise), zone, courier, at(created), end, delivered == null ? "" : "delivered"));
        return this;
    }

    /** Gives the row that was added last another status than delivered. */
    Shift withStatus(String status) {
        int last = rows.size() - 1;
        rows.set(last, rows.get(last).replaceFirst(",delivered$", "," + status));
        return this;
    }

    /** Changes the header or the rows that are there so far. */
    Shift replaceInDeliveries(String text, String replacement) {
        rows.replaceAll(row -> row.replace(text, replacement));
        return this;
    }

    /** The trips that follow are promised for their usual time, so that about half are late. */
    Shift promisingTheUsualTime() {
        promiseShare = 1;
        return this;
    }

    /** The trips begin so many days after the usual one. */
    Shift startingOnDay(int day) {
        firstDay = day;
        return this;
    }

    /** Spreads the trips that follow over days. */
    Shift tripsADay(int count) {
        tripsADay = count;
        return this;
    }

    /** Trips of 3 km straight to the door, a minute apart, each taking about this long, and promised for a tenth more. */
    Shift trips(int count, String zone, double minutes) {
        for (int trip = 0; trip < count; trip++) {
            String id = "D" + rows.size();
            int made = rows.size() - 1;
            double start = (firstDay + made / tripsADay) * 86_400 + (made % tripsADay + 1) * 60;
            double seconds = minutes * 60 * (0.8 + 0.4 * (trip * 7 % 11) / 10);
            for (int second = 0; second < seconds; second += 30) {
                fix("C" + id, id, start + second, 3 * (1 - second / seconds), second % 60 == 0 ? 40 : 0);
            }
            delivery(id, zone, "", start + minutes * 60 * promiseShare, start, start + seconds);
        }
        return this;
    }

    /** A stop of a courier's route, this far south of the usual door. */
    Shift stop(String id, String courier, double kmSouth, double created, double delivered, Number windowStart) {
        rows.add("%s,%s,-3.7,%s,centro,bakery,%s,%s,%s,%d,%s,delivered"
                .formatted(
                        id,
                        latitude(kmSouth),
                        at(delivered + 600),
                        courier,
                        at(created),
                        at(delivered),
                        rows.size(),
                        windowStart == null ? "" : at(windowStart.doubleValue())));
        return this;
    }

    /** Fixes that name nothing, every 20 s from {@code start} to just before {@code end}, at an even speed. */
    Shift ride(String courier, double start, double end, double fromKm, double toKm) {
        for (double second = start; second < end; second += 20) {
            double km = fromKm + (toKm - fromKm) * (second - start) / (end - start);
            fix(courier, "", second, km, Math.abs(toKm - fromKm) / (end - start) * 3600);
        }
        return this;
    }

    /** A courier with nothing to deliver, who makes the recording last from one time to the other. */
    Shift recorded(double from, double to) {
        return fix("idle", "", from, 9, 0).fix("idle", "", to, 9, 0);
    }

    Recording recording() throws IOException {
        write();
        return CommandLine.populateCommand(new RecordingOptions(), events.toString(), "--deliveries=" + deliveries)
                .open(SETTINGS, new PrintWriter(new StringWriter()), scratch());
    }

    /** One for all recordings. It goes when the JVM ends. */
    private static synchronized ScratchFolder scratch() throws IOException {
        if (scratch == null) {
            scratch = new ScratchFolder();
        }
        return scratch;
    }

    List<Look> looks(Estimator.Kind kind) throws IOException {
        return looks(kind, Calibration.NONE);
    }

    List<Look> looks(Estimator.Kind kind, Calibration calibration) throws IOException {
        List<Look> looks = new ArrayList<>();
        Recording recording = recording();
        recording.play("Looking", List.of(recording.dispatcher(kind, calibration, looks::add)));
        return looks;
    }

    void teach(TrainingDataCollector collector) throws IOException {
        Recording recording = recording();
        Dispatcher dispatcher = recording.dispatcher(Scorer.teaching(SETTINGS.eta(), collector::see), collector::look);
        dispatcher.lookAtUnknown(collector::lookAtUnknown);
        recording.play("Teaching", List.of(dispatcher));
    }

    Cli evaluate(String... options) throws IOException {
        return run("evaluate", events, "--report=" + result, options);
    }

    Cli calibrate(String... options) throws IOException {
        return run("calibrate", events, "--out=" + result, options);
    }

    Cli run(String command, Path input, String output, String... options) throws IOException {
        write();
        return Cli.run(Stream.concat(
                        Stream.of(command, input.toString(), "--deliveries=" + deliveries, output), Stream.of(options))
                .toArray());
    }

    void write() throws IOException {
        Files.write(events, fixes.stream().sorted().toList());
        Files.write(deliveries, rows);
    }

    private static double latitude(double kmSouth) {
        return 40.4 - Math.toDegrees(kmSouth / 6371);
    }

    static Instant at(double seconds) {
        return NOON.plusMillis(Math.round(seconds * 1000));
    }

    /** Adds a column to the rows that are there so far. */
    Shift withColumn(String name, UnaryOperator<String> valueOfRow) {
        rows.replaceAll(row -> row + "," + (row.startsWith("delivery_id") ? name : valueOfRow.apply(row)));
        return this;
    }
}
