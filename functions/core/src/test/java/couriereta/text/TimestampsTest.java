package couriereta.text;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.testing.Samples;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampsTest {
    private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-05-05T12:00:00Z",
                "2026-05-05T12:00:00.000Z",
                "2026-05-05t12:00:00z",
                "2026-05-05T12:00Z",
                "2026-05-05 12:00:00Z",
                "2026-05-05T14:00:00+02:00",
                "2026-05-05T14:00:00+0200",
                "2026-05-05 14:00:00+02",
                "2026-05-05 14:00:00 +0200",
                "2026-05-05T08:30:00-03:30",
                "2026-05-05 12:00:00 UTC",
                "2026-05-05T12:00:00gmt",
                "2026-05-05 12:00:00 +00:00 UTC",
                "20260505 140000",
                "2026-05-05T13:00:00[Europe/Lisbon]",
                "2026-05-05T14:00:00",
                "2026-05-05 14:00",
                "20260505T120000Z",
                "2026-05-05T12:00:00.000999999Z",
                "2026-05-05T13:00:00+01:00[Europe/Lisbon]",
                "1777982400",
                "1777982400000",
                "1777982400000.9",
                "1.7779824E9",
                "1777982400000000",
                "1777982400000000000",
                "202605051400",
                "20260505140000",
                "20260505140000.0",
                "20260505140000000"
            })
    void everySpellingIsTheSameInstant(String text) {
        assertThat(Timestamps.parse(text, MADRID, Samples.NOON)).isEqualTo(Samples.NOON);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-05-05T12:00:00.123Z",
                "2026-05-05T12:00:00,1239Z",
                "1777982400.123",
                "1777982400,123",
                "1777982400123"
            })
    void millisecondsAreKept(String text) {
        assertThat(Timestamps.parse(text, MADRID, Samples.NOON)).isEqualTo(Samples.at(0.123));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "noon",
                "2026-05-05",
                "05/05/2026 12:00",
                "2026-02-30T12:00:00Z",
                "2026-05-05T25:00:00Z",
                "2026-05-0512:00:00Z",
                "2026-05-05T12:00:00+02:00 UTC",
                "2026-05-05T12:00:00 CET",
                "1e999",
                "20261305140000",
                "0x10",
                "Z"
            })
    void anythingElseIsNotATime(String text) {
        assertThat(Timestamps.parse(text, MADRID, Samples.NOON)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z"})
    void repeatedAutumnHourTakesTheReadingNearerToReceipt(Instant truth) {
        assertThat(Timestamps.parse("2026-10-25T02:30:00", MADRID, truth.plusSeconds(2)))
                .isEqualTo(truth);
    }

    @ParameterizedTest
    @CsvSource({
        "1.77314E+12, true",
        "'1,77E+09', true",
        "1.77314e+12, true",
        "1.7731458E+12, true",
        "1.773145812E+12, false",
        "1.7731458e+12, false",
        "1773145800000, false"
    })
    void epochThatHasLostItsSecondsIsToldFromOneWithAnExponent(String text, boolean rounded) {
        assertThat(Timestamps.looksRounded(text)).isEqualTo(rounded);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1970-01-01T00:00:00.000Z",
                "2028-02-29T09:05:07.010Z",
                "2026-12-31T23:59:59.999Z",
                "9999-12-31T23:59:59.999Z",
                "+10000-01-01T00:00:00.000Z",
                "1969-12-31T23:59:59.999Z"
            })
    void timeIsWrittenWithExactlyItsMilliseconds(String text) {
        assertThat(Timestamps.format(Instant.parse(text).plusNanos(999_999))).isEqualTo(text);
    }
}
