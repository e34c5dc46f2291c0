package couriereta.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import couriereta.replay.Progress;
import couriereta.terminal.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What any command prints of its users' text, and what it does when it cannot print. */
class TerminalOutputIT {
    private static final String NAME = "a\u001b[2J\u009b\u202eb";
    private static final String ESCAPED = "a\\u001b[2J\\u009b\\u202eb";
    private static final String[] CONTROLS = {"\u001b", "\u009b", "\u202e"};

    @TempDir
    static Path folder;

    private static Path out;
    private static Cli replay;

    @BeforeAll
    static void replayALateDelivery() throws IOException {
        Path deliveries = Files.writeString(folder.resolve("deliveries.csv"), """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,delivered_at,stop_type,status
                D\u202e1,40.45,-3.7,2026-05-05T12:01:00Z,%1$s,%1$s,c\u202e,2026-05-05T12:05:00Z,%1$s,delivered
                """.formatted(NAME));
        String fix = "{\"driver_id\":\"c\u202e\",\"timestamp\":\"2026-05-05T12:0%d:00Z\",\"lat\":40.4,\"lon\":-3.7}";
        Path events = Files.write(
                folder.resolve("events.jsonl"), List.of(fix.formatted(0), fix.formatted(3), fix.formatted(7)));
        out = folder.resolve("out");
        replay = AllCommands.run("replay", events, "--deliveries", deliveries, "--out", out);
    }

    @Test
    void replaysSummaryAndWarningsHoldNoControl() {
        assertThat(replay.out()).contains("Worst deliveries", "D\\u202e1").doesNotContain(CONTROLS);
        assertThat(replay.err()).contains("stop_type").doesNotContain(CONTROLS);
    }

    @Test
    void csvShowsThemAsEscapes() {
        assertThat(AllCommands.run("report", "--from", out, "--csv").out())
                .contains(ESCAPED)
                .doesNotContain(CONTROLS);
    }

    @Test
    void jsonStillMeansTheSame() throws IOException {
        String json = AllCommands.run("report", "--from", out, "--json").out();

        assertThat(json).doesNotContain(CONTROLS);
        assertThat(new ObjectMapper().readTree(json).findValuesAsText("name")).contains(NAME);
    }

    @Test
    void errorsShowThemAsEscapes() {
        assertThat(AllCommands.run(
                                "report", "--from", NAME.replace('\u009b', 'x').replace('\u202e', 'y'))
                        .err())
                .contains("a\\u001b[2Jxyb is not a folder");
        assertThat(AllCommands.run("report", "--by", NAME).err())
                .contains(ESCAPED)
                .doesNotContain(CONTROLS);
    }

    /** The progress bar needs its carriage returns, and shows nothing of the user's. */
    @Test
    void noCommandPrintsPastItsWriters() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(CourierEta.class, Progress.class)
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(new ClassFileImporter()
                        .withImportOption(
                                location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
                        .importPackages(
                                "couriereta.cli",
                                "couriereta.replay",
                                "couriereta.check",
                                "couriereta.training",
                                "couriereta.reports",
                                "couriereta.recording",
                                "couriereta.schedule",
                                "couriereta.archive",
                                "couriereta.warnings",
                                "couriereta.simulator"));
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException, InterruptedException {
        File full = new File("/dev/full");
        assumeTrue(full.exists());

        Process report = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        CourierEta.class.getName(),
                        "report",
                        "--csv",
                        "--from=" + out)
                .redirectOutput(full)
                .start();

        assertThat(new String(report.getErrorStream().readAllBytes(), UTF_8))
                .contains("cannot write to standard output");
        assertThat(report.waitFor()).isEqualTo(2);
    }
}
