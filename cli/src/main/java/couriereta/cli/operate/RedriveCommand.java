package couriereta.cli.operate;

import couriereta.archive.ArchiveFiles;
import couriereta.archive.AwsOptions;
import couriereta.archive.DeployedSettings;
import couriereta.archive.S3ArchiveFiles;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.ScratchFolder;
import couriereta.replay.Progress;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import software.amazon.awssdk.core.exception.SdkException;

@Command(
        name = "redrive",
        description = "Judge a stage's quarantined fixes again, after a setting or mapping was corrected.",
        sortOptions = false,
        footer = {
            "%nExample:",
            "  courier-eta redrive --stage prod --since 2026-03-02T09:00 --reason missing_field --dry-run"
        })
public final class RedriveCommand implements Callable<Integer> {
    /** Bounds the heap. */
    private static final int FIXES_AT_ONCE = 50_000;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Option(names = "--stage", paramLabel = "NAME", required = true, description = "The deployed stage.")
    private String stage = "";

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Received from this date or time on; without an offset, in the stage's ETA_TIME_ZONE.")
    private @Nullable String since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "Received before this time, or up to the end of this date.")
    private @Nullable String until;

    @Option(
            names = "--reason",
            paramLabel = "REASON",
            split = ",",
            description = "Rejected for this, such as outside_area. It can be repeated.")
    private Set<Reason> reasons = new HashSet<>();

    @Option(names = "--courier", paramLabel = "ID", description = "Of this courier.")
    private @Nullable String courier;

    @Option(names = "--dry-run", description = "Only count what would now pass.")
    private boolean dryRun;

    @Mixin
    private DeployedSettings deployed = new DeployedSettings();

    @Mixin
    private AwsOptions aws = new AwsOptions();

    @Override
    public Integer call() throws IOException, SQLException {
        Account account = aws.account();
        try (ScratchFolder scratch = new ScratchFolder();
                ArchiveDatabase sql = new ArchiveDatabase(scratch);
                AwsClients clients = new AwsClients((service, builder) -> account.wire(builder), List.of())) {
            Settings settings = deployed.of(stage, account, scratch);
            Instant from = since == null ? Instant.EPOCH : timeOf("--since", since, 0, settings.timeZone());
            Instant to = until == null ? Instant.MAX : timeOf("--until", until, 1, settings.timeZone());
            if (!to.isAfter(from)) {
                throw new UsageException("--until " + until + " is not after --since " + since);
            }
            try (ArchiveFiles archiveFiles = S3ArchiveFiles.ofStage(stage, account)) {
                Platform platform = new Platform(settings, Clock.systemUTC(), clients, line -> {});
                Redrive redrive = new Redrive(platform, archiveFiles, sql, dryRun);
                feed(redrive, archiveFiles, FixDecoder.of(settings, platform.registry()), from, to);
                print(redrive.counts);
            }
        } catch (SdkException failure) {
            throw new UsageException(
                    "cannot use the tables of stage " + stage + ": " + failure.getMessage()
                            + ". It is safe to run this again.",
                    failure);
        }
        return ExitCode.OK;
    }

    private void feed(Redrive redrive, ArchiveFiles archiveFiles, FixDecoder decoder, Instant from, Instant to)
            throws IOException, SQLException {
        // A line is filed under the day on which it was rejected, which after a backlog is later than its receipt.
        String firstFolder = "quarantine/" + LocalDate.ofInstant(from, ZoneOffset.UTC);
        List<String> names = archiveFiles.list("quarantine/").stream()
                .filter(name -> name.compareTo(firstFolder) >= 0 && name.endsWith(".gz"))
                .sorted()
                .toList();
        List<Reading> readings = new ArrayList<>();
        IdentityHashMap<Reading, Suspicion> suspicions = new IdentityHashMap<>();
        try (ProgressBar progress = Progress.of("Redriving", names.size())) {
            for (String name : names) {
                for (Path file : archiveFiles.fetch(List.of(name))) {
                    try (BufferedReader lines = QuarantinedFix.open(name, file)) {
                        lines.lines()
                                .map(QuarantinedFix::of)
                                .filter(line -> isSelected(line, decoder, from, to))
                                .forEach(line -> {
                                    if (!line.hasPayload()) {
                                        redrive.skipWithoutPayload();
                                        return;
                                    }
                                    List<Reading> decoded = line.decode(decoder);
                                    readings.addAll(decoded);
                                    decoded.forEach(reading -> suspicions.put(reading, line.suspicion()));
                                });
                    } catch (IOException | UncheckedIOException damaged) {
                        throw new UsageException(
                                "cannot read " + name + "; mend or delete it, and run this again: "
                                        + damaged.getMessage(),
                                damaged);
                    }
                }
                archiveFiles.forgetFetched();
                if (readings.size() >= FIXES_AT_ONCE) {
                    redrive.send(readings, suspicions);
                    readings.clear();
                    suspicions.clear();
                }
                progress.step();
            }
        }
        redrive.send(readings, suspicions);
    }

    private boolean isSelected(QuarantinedFix line, FixDecoder decoder, Instant from, Instant to) {
        return !line.receivedAt().isBefore(from)
                && line.receivedAt().isBefore(to)
                && (reasons.isEmpty()
                        || reasons.stream().anyMatch(reason -> reason.label().equals(line.reason())))
                && (courier == null || line.isOf(courier.strip(), decoder));
    }

    /** A date stands for its start, so many days on. */
    private static Instant timeOf(String option, String text, int daysOn, ZoneId zone) {
        try {
            TemporalAccessor parsed = DateTimeFormatter.ofPattern("uuuu-MM-dd[['T'][' ']HH:mm[:ss][XXX]]", Locale.ROOT)
                    .withResolverStyle(ResolverStyle.STRICT)
                    .parseBest(text.strip(), OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
            if (parsed instanceof LocalDate day) {
                return day.plusDays(daysOn).atStartOfDay(zone).toInstant();
            }
            return parsed instanceof LocalDateTime local ? local.atZone(zone).toInstant() : Instant.from(parsed);
        } catch (DateTimeException e) {
            throw new UsageException(
                    option + " \"" + text + "\" is not a time; write it like 2026-03-02 or 2026-03-02T09:30", e);
        }
    }

    private void print(Redrive.Counts counts) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                "Of %,d quarantined fixes:%n%,10d %s%n",
                counts.selected, counts.passed, dryRun ? "would now pass" : "passed, and are now in the history");
        out.printf(
                "%,10d were in the history already, or are resends%n%,10d are from couriers who had no stop%n",
                counts.known, counts.idle);
        if (counts.ignored > 0) {
            out.printf("%,10d are no fixes, and the mapping now ignores them%n", counts.ignored);
        }
        if (counts.withoutPayload > 0) {
            out.printf(
                    "%,10d have nothing to redrive: the courier was off duty, so no position was kept%n",
                    counts.withoutPayload);
        }
        counts.rejected.forEach(
                (reason, count) -> out.printf("%,10d are still rejected as %s%n", count, reason.label()));
        out.println(dryRun ? "Nothing was changed." : "The quarantine keeps its lines.");
    }
}
