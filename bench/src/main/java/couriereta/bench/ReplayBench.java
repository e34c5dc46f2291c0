package couriereta.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.local.ScratchFolder;
import couriereta.simulator.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** The launcher's replay of the usual fleet's day and of a tenth of it, and evaluate of the day, each in a small heap. */
final class ReplayBench {
    private static final Duration DAY = Duration.ofHours(10);

    private ReplayBench() {}

    static Result run() throws IOException, InterruptedException {
        Result result = new Result();
        // If it has to build first, that is not timed.
        Bench.secondsOf(new ProcessBuilder("./courier-eta", "--version"));
        double tenthSeconds = measure("tenth", DAY.dividedBy(10), result.details);
        double daySeconds = measure("day", DAY, result.details);
        return result.atLeast("fixes_per_s", result.details.path("day_fixes").asDouble() / daySeconds, 20_000)
                .atMost("day_over_tenth", daySeconds / tenthSeconds, Bench.ABOUT_TEN);
    }

    private static double measure(String name, Duration length, ObjectNode result)
            throws IOException, InterruptedException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Simulation files = Simulation.in(scratch.resolve("."));
            files.write(Workload.USUAL_LOAD, Instant.parse("2026-05-05T07:00:00Z"), length);
            Path out = scratch.resolve("out");
            double seconds = launch("replay", files, "--out=" + out);

            var outcomes =
                    Bench.JSON.readTree(out.resolve("report.json").toFile()).required("outcomes");
            var sent = Bench.JSON.readTree(files.counts().toFile()).required("outcomes");
            if (!outcomes.equals(sent)) {
                throw new IllegalStateException("replay counted " + outcomes + ", but the simulator sent " + sent);
            }
            long fixes = Stream.of("accepted", "duplicate", "idle", "rejected")
                    .mapToLong(outcome -> outcomes.required(outcome).asLong())
                    .sum();
            result.put(name + "_fixes", fixes).put(name + "_replay_s", Bench.round(seconds));
            System.err.println(result);
            if (length.equals(DAY)) {
                result.put(
                        "day_evaluate_s",
                        Bench.round(launch("evaluate", files, "--report=" + scratch.resolve("report.html"))));
            }
            return seconds;
        }
    }

    private static double launch(String command, Simulation files, String output)
            throws IOException, InterruptedException {
        return Bench.launch(command, files.events().toString(), "--deliveries=" + files.deliveries(), output);
    }
}
