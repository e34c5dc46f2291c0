package couriereta.text;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads instants, to the millisecond, in the forms that phones and databases write them. */
public final class Timestamps {
    /** As seconds this is the year 5138, and as milliseconds 1973: no real time is near it in either unit. */
    private static final BigDecimal FIRST_EPOCH_IN_MILLIS = BigDecimal.valueOf(100_000_000_000L);

    private static final BigDecimal FIRST_EPOCH_IN_MICROS = FIRST_EPOCH_IN_MILLIS.movePointRight(3);
    private static final BigDecimal FIRST_EPOCH_IN_NANOS = FIRST_EPOCH_IN_MILLIS.movePointRight(6);
    private static final BigDecimal LAST_EPOCH = FIRST_EPOCH_IN_MILLIS.movePointRight(9);

    /** A date and time without any punctuation. As an epoch, each length would be before 1977 or after 2500. */
    private static final Pattern DIGITS_ONLY = Pattern.compile("(2[01]\\d{6})(\\d{4})(?:(\\d\\d)(\\d{3})?)?(?:\\.0+)?");

    private static final int DIGITS_OF_AN_EPOCH_SECOND = 10;
    private static final int LONGEST_ISO = 64;
    private static final String WITH_MILLIS = "0000-00-00T00:00:00.000Z";
    private static final long START_OF_YEAR_10000 = 253_402_300_800L;
    private static final DateTimeFormatter ANY_YEAR =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[uuuu-MM-dd'T'HH:mm[:ss]][uuuu-MM-dd HH:mm[:ss]][uuuuMMdd'T'HHmmss][uuuuMMdd HHmmss]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("[ ][XXX][ ][X]")
            .appendOptional(zeroOffsetNamed("UTC"))
            .appendOptional(zeroOffsetNamed("GMT"))
            .parseCaseSensitive()
            .appendPattern("['['VV']']")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Timestamps() {}

    /**
     * Reads ISO 8601 with a {@code T} or a space, or without punctuation, or an epoch in anything from seconds
     * to nanoseconds; null for anything else.
     *
     * @param zone the zone of a time that has no offset
     * @param near picks the reading of a local time in the hour that autumn repeats
     */
    public static @Nullable Instant parse(String text, ZoneId zone, Instant near) {
        try {
            Instant utc = parseUtc(text);
            if (utc != null) {
                return utc;
            }
            Matcher digits = text.startsWith("2") ? DIGITS_ONLY.matcher(text) : null;
            if (digits != null && digits.matches()) {
                return parseIso(
                        digits.group(1) + "T" + digits.group(2) + requireNonNullElse(digits.group(3), "00") + "."
                                + requireNonNullElse(digits.group(4), "0"),
                        zone,
                        near);
            }
            BigDecimal epoch = Numbers.parse(text);
            if (epoch != null) {
                return ofEpoch(epoch);
            }
            return text.length() > LONGEST_ISO
                    ? null
                    : parseIso(text, zone, near).truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeException notATime) {
            return null;
        }
    }

    /** Whether this is an epoch that has lost its seconds in being saved. */
    public static boolean looksRounded(String text) {
        return Numbers.looksRounded(text, DIGITS_OF_AN_EPOCH_SECOND);
    }

    /** {@link Duration#between} without its generic dispatch, which is a tenth of the work on a fix. */
    public static Duration between(Instant from, Instant to) {
        return Duration.ofSeconds(to.getEpochSecond() - from.getEpochSecond(), to.getNano() - from.getNano());
    }

    /** How far apart they are, whichever is first. {@link Duration#abs} goes through a BigDecimal. */
    public static Duration apart(Instant one, Instant other) {
        return one.isAfter(other) ? between(other, one) : between(one, other);
    }

    public static Instant latest(Instant one, Instant other) {
        return one.isBefore(other) ? other : one;
    }

    public static Instant earliest(Instant one, Instant other) {
        return other.isBefore(one) ? other : one;
    }

    public static Instant wholeSecond(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond());
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // The seconds are whole anyway.
    public static Instant wholeMilli(Instant time) {
        return time.getNano() % 1_000_000 == 0 ? time : Instant.ofEpochMilli(time.toEpochMilli());
    }

    /** In UTC and with milliseconds, such as {@code 2026-03-10T11:00:00.000Z}. A row has eight, and a formatter is slow. */
    public static String format(Instant time) {
        long seconds = time.getEpochSecond();
        if (seconds < 0 || seconds >= START_OF_YEAR_10000) {
            return ANY_YEAR.format(time);
        }
        LocalDateTime utc = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        char[] text = WITH_MILLIS.toCharArray();
        putDigits(utc.getYear(), text, 4);
        putDigits(utc.getMonthValue(), text, 7);
        putDigits(utc.getDayOfMonth(), text, 10);
        putDigits(utc.getHour(), text, 13);
        putDigits(utc.getMinute(), text, 16);
        putDigits(utc.getSecond(), text, 19);
        putDigits(time.getNano() / 1_000_000, text, 23);
        return new String(text);
    }

    private static void putDigits(int value, char[] text, int end) {
        for (int left = value, at = end - 1; left > 0; left /= 10, at--) {
            text[at] = (char) ('0' + left % 10);
        }
    }

    private static DateTimeFormatter zeroOffsetNamed(String name) {
        return new DateTimeFormatterBuilder()
                .appendText(ChronoField.OFFSET_SECONDS, Map.of(0L, name))
                .toFormatter(Locale.ROOT);
    }

    private static @Nullable Instant ofEpoch(BigDecimal epoch) {
        BigDecimal size = epoch.abs();
        if (size.compareTo(LAST_EPOCH) >= 0) {
            return null;
        }
        int shift = size.compareTo(FIRST_EPOCH_IN_MILLIS) < 0
                ? 3
                : size.compareTo(FIRST_EPOCH_IN_MICROS) < 0 ? 0 : size.compareTo(FIRST_EPOCH_IN_NANOS) < 0 ? -3 : -6;
        return Instant.ofEpochMilli(epoch.movePointRight(shift).longValue());
    }

    private static Instant parseIso(String text, ZoneId zone, Instant near) {
        TemporalAccessor parsed = ISO.parse(text.replace(',', '.'));
        LocalDateTime local = LocalDateTime.from(parsed);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset != null) {
            return local.toInstant(offset);
        }
        ZonedDateTime zoned = local.atZone(requireNonNullElse(parsed.query(TemporalQueries.zoneId()), zone));
        Instant first = zoned.withEarlierOffsetAtOverlap().toInstant();
        Instant second = zoned.withLaterOffsetAtOverlap().toInstant();
        return Duration.between(first, near)
                                .abs()
                                .compareTo(Duration.between(second, near).abs())
                        <= 0
                ? first
                : second;
    }

    /** The form that nearly every fix has. Through a formatter it would cost more than the rest of the fix. */
    private static @Nullable Instant parseUtc(String text) {
        String form = text.length() == 20 ? "0000-00-00T00:00:00Z" : WITH_MILLIS;
        if (text.length() != form.length()) {
            return null;
        }
        for (int at = 0; at < form.length(); at++) {
            char found = text.charAt(at);
            if (form.charAt(at) == '0' ? found < '0' || found > '9' : found != form.charAt(at)) {
                return null;
            }
        }
        int nanos = text.length() == 20 ? 0 : digits(text, 20, 23) * 1_000_000;
        return LocalDateTime.of(
                        digits(text, 0, 4),
                        digits(text, 5, 7),
                        digits(text, 8, 10),
                        digits(text, 11, 13),
                        digits(text, 14, 16),
                        digits(text, 17, 19),
                        nanos)
                .toInstant(ZoneOffset.UTC);
    }

    private static int digits(String text, int from, int to) {
        int value = 0;
        for (int at = from; at < to; at++) {
            value = value * 10 + text.charAt(at) - '0';
        }
        return value;
    }
}
