package couriereta.archive;

import couriereta.lambda.firehose.ParquetTable;
import couriereta.settings.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The days that are asked for. */
public final class DayOptions {
    @Option(
            names = "--since",
            paramLabel = "DATE",
            converter = Converter.class,
            description = "The first day, such as 2026-03-01.")
    private LocalDate since = LocalDate.MIN;

    @Option(
            names = "--until",
            paramLabel = "DATE",
            converter = Converter.class,
            description = "The last day, which is included.")
    private LocalDate until = LocalDate.MAX;

    /** Those of them that the timeline has folders for. There is at least one. */
    public NavigableSet<LocalDate> in(StoredArchive archive) {
        return around(0, archive);
    }

    /** The same, with so many days before and after them. */
    public NavigableSet<LocalDate> around(int margin, StoredArchive archive) {
        if (until.isBefore(since)) {
            throw new UsageException("--until " + until + " is before --since " + since);
        }
        NavigableSet<LocalDate> near = new TreeSet<>(archive.days(ParquetTable.TIMELINE));
        near.removeIf(day ->
                day.plusDays(margin).isBefore(since) || day.minusDays(margin).isAfter(until));
        if (near.isEmpty()) {
            throw notIn(archive);
        }
        return near;
    }

    public boolean includes(LocalDate day) {
        return !day.isBefore(since) && !day.isAfter(until);
    }

    /** The mistake of asking for days on which the timeline has nothing. */
    public UsageException notIn(StoredArchive archive) {
        NavigableSet<LocalDate> all = archive.days(ParquetTable.TIMELINE);
        return new UsageException("the timeline of %s has nothing on those days; it goes from %s to %s"
                .formatted(archive.name(), all.first(), all.last()));
    }

    public boolean isGiven() {
        return !since.equals(LocalDate.MIN) || !until.equals(LocalDate.MAX);
    }

    /** Without a first day, only so many. */
    public NavigableSet<LocalDate> latest(int count, StoredArchive archive) {
        NavigableSet<LocalDate> asked = in(archive);
        return since.equals(LocalDate.MIN)
                ? new TreeSet<>(asked.descendingSet().stream().limit(count).toList())
                : asked;
    }

    static final class Converter implements ITypeConverter<LocalDate> {
        @Override
        public LocalDate convert(String text) {
            try {
                return LocalDate.parse(
                        text.strip(),
                        DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT));
            } catch (DateTimeException notADay) {
                throw new TypeConversionException("\"" + text + "\" is not a day; write it like 2026-03-01");
            }
        }
    }
}
