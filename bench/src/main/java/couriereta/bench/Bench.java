package couriereta.bench;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.local.LocalContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Runs one benchmark, and prints its result as a line of JSON. It exits with 1 if an aim was missed. */
public final class Bench {
    static final ObjectMapper JSON = new ObjectMapper();
    static final Path LAUNCHER = Path.of("courier-eta").toAbsolutePath();

    /** The most by which ten times the load may multiply the work. */
    static final double ABOUT_TEN = 12;

    private static final Map<String, Callable<Result>> BENCHMARKS = new TreeMap<>(Map.ofEntries(
            Map.entry("cpu", CpuBench::run),
            Map.entry("fleet", FleetBench::run),
            Map.entry("orders", OrdersBench::run),
            Map.entry("cold", ColdBench::run),
            Map.entry("live", LiveBench::run),
            Map.entry("pilot", PilotBench::run),
            Map.entry("cost", CostBench::run),
            Map.entry("windows", CostBench::runWindows),
            Map.entry("replay", ReplayBench::run),
            Map.entry("report", ReportBench::run),
            Map.entry("tracking", TrackingBench::run),
            Map.entry("rescue", RescueBench::run)));

    private Bench() {}

    public static void main(String[] args) throws Exception {
        Callable<Result> benchmark = args.length == 1 ? BENCHMARKS.get(args[0]) : null;
        if (args.length == 2 && args[0].equals("replay")) {
            benchmark = () -> ReplayBench.against(Path.of(args[1]).toAbsolutePath());
        }
        if (benchmark == null) {
            System.err.println("usage: bench/run " + String.join("|", BENCHMARKS.keySet())
                    + "\n       bench/run replay LAUNCHER_OF_0.2.0");
            System.exit(2);
            return;
        }
        Result result = benchmark.call();
        System.out.println(result.toJson(args[0]));
        System.exit(result.isMet() ? 0 : 1);
    }

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    static Context context() {
        return new LocalContext("bench", Duration.ofMinutes(14));
    }

    static double secondsOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double percentile(Collection<Double> values, double share) {
        return values.stream()
                .sorted()
                .skip((long) Math.ceil(share * values.size()) - 1)
                .findFirst()
                .orElseThrow();
    }

    static double round(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    /** Runs a JVM to its end, with these variables and no others. Returns the seconds it took. */
    static double runJava(Map<String, String> environment, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().clear();
        process.environment().putAll(environment);
        return secondsOf(process);
    }

    /** The launcher, in a small heap and with default settings, as a user waits for it. */
    static double launch(String... arguments) throws IOException, InterruptedException {
        return launch(LAUNCHER, arguments);
    }

    static double launch(Path launcher, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        process.environment().keySet().removeIf(variable -> variable.startsWith("ETA_"));
        process.environment().put("JAVA_OPTS", "-Xmx512m");
        return secondsOf(process);
    }

    /** Runs it to its end, which must be a success. */
    static double secondsOf(ProcessBuilder process) throws IOException, InterruptedException {
        process.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.INHERIT);
        long start = System.nanoTime();
        int status = process.start().waitFor();
        if (status != 0) {
            throw new IllegalStateException(process.command() + " exited with " + status);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
