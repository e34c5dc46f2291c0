package couriereta.fix;

import couriereta.geo.Position;
import couriereta.geo.ServiceArea;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;

/** Words a rejection: the field, its value and, where one is evident, the likely cause. */
final class Diagnosis {
    /** GPS counts weeks in ten bits, so old receivers fall back by this much. */
    private static final Duration GPS_ERA = Duration.ofDays(1024 * 7);

    private static final Duration WIDEST_TIME_ZONE = Duration.ofHours(14);
    /** How far a fix's ordinary delay may hide a round offset. */
    private static final Duration SLACK = Duration.ofMinutes(3);

    private Diagnosis() {}

    static String ofTime(Fix fix) {
        Duration delay = fix.delay();
        return "timestamp " + fix.eventTime() + " is " + delay.abs().toSeconds() + " s "
                + (delay.isNegative() ? "after" : "before") + " receipt" + causeOfTime(fix);
    }

    private static String causeOfTime(Fix fix) {
        Duration off = fix.delay().abs();
        if (off.compareTo(WIDEST_TIME_ZONE.plus(SLACK)) <= 0 && isNearMultiple(off, Duration.ofHours(1), SLACK)) {
            return "; off by " + off.plus(SLACK).toHours()
                    + " h: likely a local time in the wrong time zone (see ETA_TIME_ZONE)";
        }
        if (off.dividedBy(GPS_ERA) <= 3 && isNearMultiple(off, GPS_ERA, Duration.ofDays(1))) {
            return "; off by a multiple of 1024 weeks: likely a GPS week rollover";
        }

        return fix.eventTime().isBefore(Instant.EPOCH.plus(Duration.ofDays(365)))
                ? "; likely a clock that was never set"
                : "";
    }

    private static boolean isNearMultiple(Duration value, Duration unit, Duration slack) {
        long multiples = value.plus(slack).dividedBy(unit);
        return multiples > 0 && value.minus(unit.multipliedBy(multiples)).compareTo(slack) <= 0;
    }

    static String ofPosition(Fix fix, ServiceArea area) {
        Position position = fix.position();
        if (position.lat() == 0 && position.lon() == 0) {
            return fix.describePosition() + " is what a device sends when it has no position";
        }
        boolean swapped = area.contains(new Position(/* lat= */ position.lon(), /* lon= */ position.lat()));
        return fix.describePosition() + " is outside ETA_SERVICE_AREA"
                + (swapped ? "; latitude and longitude are likely swapped" : "");
    }

    static String ofSpeed(Schema schema, double speedKmh, double maxSpeedKmh) {
        return schema.speed() + " " + Numbers.brief(speedKmh / schema.kmhPerSpeedUnit()) + " is outside 0 to "
                + Numbers.brief(maxSpeedKmh) + " km/h";
    }

    static String ofAccuracy(Schema schema, double accuracyM, double maxAccuracyM) {
        return schema.accuracy() + " " + Numbers.brief(accuracyM)
                + (accuracyM < 0
                        ? " is negative: the phone marks its position as invalid"
                        : " is not under " + Numbers.brief(maxAccuracyM) + " m");
    }
}
