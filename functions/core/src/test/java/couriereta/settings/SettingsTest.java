package couriereta.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.geo.Position;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ETA_TIME_ZONE             | Madrid
            ETA_SERVICE_AREA          | 43.8,-9.3,36,4.3
            ETA_SERVICE_AREA          | 36,-9.3,43.8
            ETA_SERVICE_AREA          | ;
            ETA_SERVICE_AREA          | portugal
            ETA_ESTIMATOR             | smart
            ETA_MAX_SPEED_KMH         | 120km/h
            ETA_MAX_SPEED_KMH         | NaN
            ETA_JUMP_DISTANCE_M       | 1,000
            ETA_WATERMARK_SECONDS     | -1
            ETA_PARALLELISM           | 0
            ETA_BREAKER_OPENS_AFTER   | 2.5
            ETA_CRITICAL_OVER_MINUTES | 4
            ETA_LOST_AFTER_SECONDS    | 59
            ETA_TRACK_TTL_MINUTES     | 2
            ETA_DELIVERIES_TABLE      | orders; select 1
            ETA_STAGE                 | Prod
            ETA_DB_SECRET_ARN         | my-secret
            """)
    void badValueIsRefusedByName(String variable, String value) {
        assertThatThrownBy(() -> Settings.from(Map.of(variable, value)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith(variable + " is \"" + value + "\", but must be ");
    }

    @Test
    void misspeltNameIsRefused() {
        assertThatThrownBy(() -> Settings.from(Map.of("ETA_TIMEZONE", "UTC")))
                .hasMessageStartingWith("ETA_TIMEZONE is not a setting");
    }

    @Test
    void valuesAreReadAsPeopleTypeThem() {
        Settings typed = Settings.from(Map.of(
                "ETA_URBAN_FACTOR",
                " 1,4 ",
                "ETA_ESTIMATOR",
                "Adaptive",
                "ETA_TIME_ZONE",
                "",
                "ETA_SERVICE_AREA",
                "36, -9.3, 43.8, 4.3;",
                "PATH",
                "/bin"));

        assertThat(typed).isEqualTo(Settings.from(Map.of()));
    }

    @Test
    void namesFollowFromTheStageUnlessGiven() {
        Resources resources = Settings.from(Map.of("ETA_STAGE", "prod", "ETA_ETAS_TABLE", "delivery_etas"))
                .resources();

        assertThat(resources.etasTable()).isEqualTo("delivery_etas");
        assertThat(resources.tracksTable()).isEqualTo("courier-eta-prod-courier_tracks");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spain                               | 36.0    | -9.3  | true
            spain                               | 43.8    | 4.3   | true
            spain                               | 35.9999 | -3.7  | false
            spain                               | 40      | 4.301 | false
            world                               | -10.9   | -37   | true
            world                               | 0       | 0     | false
            world                               | 91      | 0     | false
            36,-9.3,43.8,4.3;27.5,-18,29.5,-13  | 28.1    | -15.4 | true
            -20,176,-15,-178                    | -17     | -179  | true
            -20,176,-15,-178                    | -17     | 0     | false
            spain;27.5,-18.3,29.5,-13.3         | 28.1    | -15.4 | true
            27.5,-18.3,29.5,-13.3; Spain        | 40.4    | -3.7  | true
            spain;27.5,-18.3,29.5,-13.3         | 33      | -10   | false
            """)
    void serviceAreaIncludesItsEdges(String area, double lat, double lon, boolean inside) {
        assertThat(Settings.from(Map.of("ETA_SERVICE_AREA", area))
                        .couriers()
                        .filter()
                        .area()
                        .contains(new Position(lat, lon)))
                .isEqualTo(inside);
    }
}
