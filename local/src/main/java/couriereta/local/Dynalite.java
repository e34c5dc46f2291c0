package couriereta.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.settings.UsageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;

/** The child process that runs {@code dynalite.js}. It ends with this JVM, however that ends. */
final class Dynalite implements AutoCloseable {
    private static final String NEEDS_NODE = "the local DynamoDB needs Node.js 20 or later";

    private final Process node;
    private final PrintWriter commands;
    private final BufferedReader replies;
    private final URI endpoint;

    Dynalite(String host, int port) {
        node = launch(Installation.dynaliteScript(), host, port);
        commands = new PrintWriter(node.outputWriter(UTF_8), true);
        replies = node.inputReader(UTF_8);
        String reply = reply();
        if (!reply.matches("\\d+")) {
            close();
            throw reply.startsWith("EADDR")
                    ? Ports.unavailable("DynamoDB", host, port)
                    : new UsageException("dynalite did not start (" + reply + "); " + NEEDS_NODE);
        }
        endpoint = Ports.endpoint(host, Integer.parseInt(reply));
    }

    private static Process launch(Path script, String host, int port) {
        try {
            return new ProcessBuilder("node", "--no-deprecation", script.toString(), host, String.valueOf(port))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UsageException("`node` is not on the PATH; " + NEEDS_NODE, e);
        }
    }

    URI endpoint() {
        return endpoint;
    }

    ProcessHandle process() {
        return node.toHandle();
    }

    synchronized void send(String command) {
        commands.println(command);
        String reply = reply();
        if (!reply.equals("ok")) {
            throw new IllegalStateException("dynalite did not " + command + ": " + reply);
        }
    }

    private String reply() {
        try {
            String line = replies.readLine();
            return line == null ? "node exited" : line;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.destroyForcibly().onExit().join(); // It holds nothing but memory.
    }
}
