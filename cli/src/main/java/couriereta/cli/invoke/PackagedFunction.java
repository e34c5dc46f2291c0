package couriereta.cli.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import couriereta.local.Installation;
import couriereta.local.LocalContext;
import couriereta.local.LocalServer;
import couriereta.local.Ports;
import couriereta.local.ScratchFolder;
import couriereta.settings.UsageException;
import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a function in a JVM that has only what Lambda's has: AWS's runtime client and the deployed jar. */
final class PackagedFunction {
    /** The function's response or, if it failed, Lambda's description of the error. */
    record Result(boolean failed, JsonNode body) {}

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private PackagedFunction() {}

    static Result invoke(Function function, JsonNode event, Map<String, String> environment, Consumer<String> log)
            throws IOException {
        RuntimeApi api = new RuntimeApi(event, new LocalContext(function.label(), TIMEOUT));
        try (ScratchFolder scratch = new ScratchFolder();
                LocalServer server = new LocalServer("Runtime API", Ports.LOOPBACK, 0, api)) {
            ProcessBuilder command = command(function, scratch);
            command.environment().clear(); // No profile, token or proxy of the user's may reach the function.
            command.environment().putAll(environment);
            command.environment().put("LANG", "C.UTF-8");
            command.environment().put("AWS_LAMBDA_FUNCTION_NAME", function.label());
            command.environment()
                    .put("AWS_LAMBDA_RUNTIME_API", server.endpoint().getAuthority());

            Process jvm = command.start();
            CompletableFuture<Void> logged = CompletableFuture.runAsync(
                    () -> jvm.inputReader(UTF_8).lines().forEach(log));
            try {
                return api.result()
                        .applyToEither(jvm.onExit().thenApply(PackagedFunction::exited), result -> result)
                        .completeOnTimeout(
                                failure("Sandbox.Timedout", "no answer"), TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                        .join();
            } finally {
                jvm.toHandle().destroyForcibly(); // Through the handle, so that the log stays open to its end.
                logged.join();
                jvm.onExit().join();
            }
        }
    }

    private static ProcessBuilder command(Function function, ScratchFolder scratch) throws IOException {
        String classPath = Stream.of(
                        Installation.locationOf(AWSLambda.class),
                        Installation.locationOf(PojoSerializer.class),
                        Installation.functionsJar())
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Duser.home=" + scratch.resolve("home"),
                        "-Dcom.amazonaws.services.lambda.runtime.api.client.runtimeapi.NativeClient.JNI="
                                + nativeClient(scratch),
                        "-cp",
                        classPath,
                        AWSLambda.class.getName(),
                        function.handler())
                .redirectErrorStream(true);
    }

    /** Left to itself the client unpacks its library to one path in /tmp, which a second user cannot replace. */
    private static Path nativeClient(ScratchFolder scratch) throws IOException {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            throw new UsageException("AWS's runtime client runs only on Linux; use `sam local invoke` or replay");
        }
        String name = "libaws-lambda-jni.%s-%s.so"
                .formatted(
                        String.valueOf(LinuxUtils.getDistributionName()).contains("Alpine") ? "linux_musl" : "linux",
                        "aarch64".equals(System.getProperty("os.arch")) ? "aarch_64" : "x86_64");
        try (InputStream library = requireNonNull(AWSLambda.class.getResourceAsStream("/jni/" + name), name)) {
            Files.copy(library, scratch.resolve(name));
        }
        return scratch.resolve(name);
    }

    private static Result exited(Process jvm) {
        return failure("Runtime.ExitError", "the JVM exited with status " + jvm.exitValue());
    }

    private static Result failure(String type, String message) {
        return new Result(
                true,
                JsonNodeFactory.instance.objectNode().put("errorType", type).put("errorMessage", message));
    }
}
