package couriereta.bench;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.ScratchFolder;
import couriereta.simulator.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** The launcher's replay and evaluate of the usual fleet's day, beside those of release 0.2.0, and its replay of a tenth of the day. Each has a small heap, and the machine to itself. */
final class ReplayBench {
    private static final Duration DAY = Duration.ofHours(10);
    private static final String COMMIT_OF_0_2_0 = "7bab60c67ac2b84e6222ebb4df0c7301d59f2617";

    private ReplayBench() {}

    /** Takes the earlier release from this clone's history. */
    static Result run() throws IOException, InterruptedException {
        Path release = Path.of("bench", "target", "release-0.2.0").toAbsolutePath();
        if (!Files.exists(release.resolve("courier-eta"))) {
            Path archive = Files.createDirectories(release).resolve("sources.tar");
            if (new ProcessBuilder("git", "archive", "--output=" + archive, COMMIT_OF_0_2_0)
                            .inheritIO()
                            .start()
                            .waitFor()
                    != 0) {
                throw new IllegalStateException(
                        "this clone lacks release 0.2.0; run `git fetch --unshallow`, or give that release's launcher after `replay`");
            }
            Bench.secondsOf(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", release.toString()));
        }
        return against(release.resolve("courier-eta"));
    }

    static Result against(Path earlier) throws IOException, InterruptedException {
        // If they have to build first, that is not timed.
        Bench.launch("--version");
        Bench.launch(earlier, "--version");
        try (ScratchFolder scratch = new ScratchFolder()) {
            Simulation files = Simulation.in(scratch.resolve("."));
            Path out = scratch.resolve("out");
            String page = "--report=" + scratch.resolve("report.html");
            Result result = new Result();
            Timer timer = (name, launcher, command, output) -> {
                double seconds = Bench.launch(
                        launcher, command, files.events().toString(), "--deliveries=" + files.deliveries(), output);
                System.err.println(result.details.put(name, Bench.round(seconds)));
                return seconds;
            };

            simulate(files, DAY.dividedBy(10));
            double tenth = timer.time("tenth_replay_s", Bench.LAUNCHER, "replay", "--out=" + out);
            result.details.put("tenth_fixes", checkedFixes(files, out));

            simulate(files, DAY);
            double day = timer.time("day_replay_s", Bench.LAUNCHER, "replay", "--out=" + out);
            long fixes = checkedFixes(files, out);
            result.details.put("day_fixes", fixes);
            double earlierDay = timer.time("earlier_day_replay_s", earlier, "replay", "--out=" + out);
            if (fixesIn(outcomesOf(out.resolve("report.json"))) != fixes) {
                throw new IllegalStateException("the earlier release did not read the same " + fixes + " fixes");
            }
            double evaluate = timer.time("day_evaluate_s", Bench.LAUNCHER, "evaluate", page);
            double earlierEvaluate = timer.time("earlier_day_evaluate_s", earlier, "evaluate", page);

            return result.atLeast("replay_rate_over_earlier", earlierDay / day, 2)
                    .atLeast("evaluate_rate_over_earlier", earlierEvaluate / evaluate, 2)
                    .atLeast("fixes_per_s", fixes / day, 20_000)
                    .atMost("day_over_tenth", day / tenth, Bench.ABOUT_TEN);
        }
    }

    /** Runs a command on the simulated files, and notes its seconds under a name. */
    private interface Timer {
        double time(String name, Path launcher, String command, String output) throws IOException, InterruptedException;
    }

    private static void simulate(Simulation files, Duration length) throws IOException {
        files.write(Workload.USUAL_LOAD, Instant.parse("2026-05-05T07:00:00Z"), length);
    }

    private static long checkedFixes(Simulation files, Path out) throws IOException {
        JsonNode counted = outcomesOf(out.resolve("report.json"));
        JsonNode sent = outcomesOf(files.counts());
        if (!counted.equals(sent)) {
            throw new IllegalStateException("replay counted " + counted + ", but the simulator sent " + sent);
        }
        return fixesIn(counted);
    }

    private static JsonNode outcomesOf(Path report) throws IOException {
        return Bench.JSON.readTree(report.toFile()).required("outcomes");
    }

    private static long fixesIn(JsonNode outcomes) {
        return Stream.of("accepted", "duplicate", "idle", "rejected")
                .mapToLong(outcome -> outcomes.required(outcome).asLong())
                .sum();
    }
}
