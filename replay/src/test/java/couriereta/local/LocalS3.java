package couriereta.local;

import static org.awaitility.Awaitility.await;

import couriereta.testing.Project;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** S3Proxy on a folder, in a process of its own: its Jetty is older than the board's. A bucket is a subfolder. */
public final class LocalS3 implements AutoCloseable {
    private static final String KEY = "local";

    private final Process process;
    private final URI endpoint;

    public LocalS3(Path buckets) throws IOException {
        endpoint = Ports.endpoint(Ports.LOOPBACK, Ports.free());
        Path properties = Files.writeString(buckets.resolveSibling("s3proxy.properties"), """
                s3proxy.endpoint=%s
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%s
                """.formatted(
                        endpoint, KEY, KEY, Files.createDirectories(buckets)));
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Project.ROOT.resolve("replay/target/s3proxy.jar").toString(),
                        "--properties",
                        properties.toString())
                .redirectErrorStream(true)
                .redirectOutput(buckets.resolveSibling("s3proxy.log").toFile())
                .start();
        await().failFast(() -> !process.isAlive())
                .atMost(Duration.ofMinutes(2))
                .ignoreException(ConnectException.class)
                .untilAsserted(() -> new Socket(endpoint.getHost(), endpoint.getPort()).close());
    }

    /** A command's arguments, with those that run it against this. The build sets dummy credentials. */
    public Object[] with(Object... arguments) {
        return Stream.concat(Stream.of(arguments), Stream.of("--endpoint", endpoint, "--region", "eu-west-1"))
                .toArray();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public URI endpoint() {
        return endpoint;
    }
}
