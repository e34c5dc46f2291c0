package couriereta.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.ModelFile;
import couriereta.local.ScratchFolder;
import couriereta.local.WholeFile;
import couriereta.text.Ids;
import couriereta.training.publish.Publisher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Trains once a night, and publishes the model to the pilot's own functions if it is better than theirs. */
final class NightlyTraining {
    /** A pilot that was down or asleep at the time catches up for this long. Later the fleet is at work, and needs the machine. */
    private static final Duration LATEST_START = Duration.ofHours(3);

    private final Supplier<Publisher> models;
    private final Training training;
    private final Path lastStart;
    private final Consumer<String> terminal;

    /** {@code lastStart} is a file that says for which night it last ran. */
    NightlyTraining(Supplier<Publisher> models, Training training, Path lastStart, Consumer<String> terminal) {
        this.models = models;
        this.training = training;
        this.lastStart = lastStart;
        this.terminal = terminal;
    }

    /** Returns when the training has ended. A night has one try, even if that brings the machine down. */
    void runIfDue(LocalTime at, ZonedDateTime now) {
        ZonedDateTime today = now.toLocalDate().atTime(at).atZone(now.getZone());
        ZonedDateTime due =
                today.isAfter(now) ? now.toLocalDate().minusDays(1).atTime(at).atZone(now.getZone()) : today;
        byte[] night = due.toLocalDate().toString().getBytes(UTF_8);
        try {
            if (now.isBefore(due.plus(LATEST_START))
                    && !(Files.exists(lastStart) && Arrays.equals(Files.readAllBytes(lastStart), night))) {
                WholeFile.write(lastStart, night);
                train();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException pilotEnds) {
            Thread.currentThread().interrupt();
        }
    }

    private void train() throws IOException, InterruptedException {
        Publisher publisher = models.get();
        Publisher.InUse before = publisher.inUse();
        ModelFile current = before.file();
        terminal.accept("training a model, to compare with " + before.name());
        try (ScratchFolder scratch = new ScratchFolder()) {
            Path candidate = scratch.resolve("candidate.json");
            Training.Result result = training.run(
                    current == null ? null : Files.write(scratch.resolve("in-use.json"), current.bytes()), candidate);
            String done = result.better()
                    ? "adopted " + publisher.publish(ModelFile.read(candidate)).name()
                    : "going on with " + before.name();
            terminal.accept(done + ". " + Ids.printable(result.verdict()));
        }
    }
}
