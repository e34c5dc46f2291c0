package couriereta.replay.timeline;

import couriereta.lambda.firehose.ParquetTable;
import couriereta.replay.archive.StoredArchive;
import couriereta.settings.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.NavigableSet;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The days that are asked for, as the timeline's folders name them. */
final class Days {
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

    /** Those of them that the timeline has. There is at least one. */
    NavigableSet<LocalDate> in(StoredArchive archive) {
        if (until.isBefore(since)) {
            throw new UsageException("--until " + until + " is before --since " + since);
        }
        NavigableSet<LocalDate> all = archive.days(ParquetTable.TIMELINE);
        NavigableSet<LocalDate> asked = all.subSet(since, true, until, true);
        if (asked.isEmpty()) {
            throw new UsageException("the timeline of %s has nothing on those days; it goes from %s to %s"
                    .formatted(archive.name(), all.first(), all.last()));
        }
        return asked;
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
