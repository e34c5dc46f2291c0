package couriereta.reports;

import couriereta.notify.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The words that a story and the page share. */
final class Phrases {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter ANOTHER_DAY =
            DateTimeFormatter.ofPattern("HH:mm 'on' d MMM", Locale.ENGLISH);

    private Phrases() {}

    /** With its day, if that is not the one on which it is told. */
    static String clock(Instant time, Instant toldAt, ZoneId zone) {
        boolean sameDay = LocalDate.ofInstant(time, zone).equals(LocalDate.ofInstant(toldAt, zone));
        return (sameDay ? MINUTE : ANOTHER_DAY).format(time.atZone(zone));
    }

    static String capitalized(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    static String length(double minutes) {
        long seconds = Math.round(minutes * 60);
        long whole = Math.round(minutes);
        if (seconds < 60) {
            return seconds + " s";
        }
        return whole < 120 ? whole + " min" : whole / 60 + " h " + whole % 60 + " min";
    }

    /** It follows "it is" or "counted as". */
    static String outcome(Outcome.Kind kind, double minutesLate) {
        return switch (kind) {
            case ON_TIME -> "on time";
            case LATE -> "late by " + length(minutesLate);
            case FAILED, CANCELLED, UNKNOWN -> kind.label();
        };
    }

    /** It follows "going by". */
    static String evidence(Outcome.Evidence evidence) {
        return switch (evidence) {
            case STAY -> "the courier's stay at which the order was closed";
            case VISIT -> "the courier's visit";
            case COMPLETED_AT -> "the time of completion in the orders table: no arrival was seen";
            case NOTICED -> "when the order was found closed: no arrival was seen";
            case STATUS -> "its status in the orders table";
            case NONE -> "the lack of evidence: no status, no visit, and no sign that the courier was near";
        };
    }
}
