package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.lambda.mapping.MappingFile;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An export with headings and words of its own, and no zone stated anywhere. */
class MappedDeliveriesTest {
    private static final String MAPPING = """
            deliveries:
              delivery_id: order_id
              dest_lat: lat
              dest_lon: lng
              promised_eta: Slot to
              delivered_at: closed
              status: {column: state, values: {NOT_HOME: failed, 3: delivered, UNDELIVERED: open}}
            """;
    private static final String EXPORT = """
            Order ID,LAT,LNG,slot_to,closed,state,status
            P1,40.5,-3.25,2026-03-10T12:00:00Z,2026-03-10T12:30:00Z,not_home,paid
            """;

    @TempDir
    Path folder;

    @Test
    void oneHeadingMayServeTwoColumnsAndZoneAndClientMayBeAbsent() throws IOException {
        Delivery delivery = read(MAPPING, EXPORT + EXPORT).get(0).delivery();

        assertThat(List.of(delivery.id(), delivery.details().orderId(), delivery.zone(), delivery.client()))
                .containsExactly("P1", "P1", "unknown", "unknown");
        assertThat(delivery.promise()).isEqualTo("2026-03-10T12:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"not_home, FAILED", "3, DELIVERED", "Canceled, CANCELLED", "UNDELIVERED,"})
    void listedWordsAreTranslatedAndOthersReadAsUsual(String word, Closing.Kind kind) throws IOException {
        Closing closing = read(MAPPING, EXPORT.replace("not_home", word)).get(0).closing();

        assertThat(closing == null ? null : closing.kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,state,              | ,stage,                | the header lacks state (for status) (is "stage" meant?)
            2026-03-10T12:00:00Z | 2026-03-10 13:30       | Slot to (for promised_eta) "2026-03-10 13:30" has no offset; say which zone it is in with ETA_TIME_ZONE
            2026-03-10T12:30:00Z | 2026-03-10 13:30       | closed (for delivered_at) "2026-03-10 13:30" has no offset
            2026-03-10T12:00:00Z | 2026-03-10 12:00-13:00 | "2026-03-10 12:00-13:00" looks like a slot
            """)
    void faultOfTheExportIsNamedInItsOwnWords(String good, String bad, String cause) {
        assertThatThrownBy(() -> read(MAPPING, EXPORT.replace(good, bad))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dest_lat:         | latitude:          | line 3: deliveries has the key "latitude"; the choices are delivery_id
            3: delivered      | 3: deliverd        | line 7: status cannot be "deliverd"; the choices are delivered, failed, cancelled, open
            3: delivered      | not_home: failed   | line 7: status has the value "not_home" twice
            column: state     | colum: state       | line 7: status has the key "colum"
            """)
    void mistakeInTheMappingIsNamedWithItsLine(String good, String bad, String cause) {
        assertThatThrownBy(() -> read(MAPPING.replace(good, bad), EXPORT)).hasMessageContaining(cause);
    }

    private List<DeliverySpan> read(String mapping, String export) throws IOException {
        return DeliveriesFile.read(
                Files.writeString(folder.resolve("export.csv"), export),
                MappingFile.parse(mapping.getBytes(UTF_8), "mapping").deliveries(),
                null,
                new PrintWriter(Writer.nullWriter()));
    }
}
