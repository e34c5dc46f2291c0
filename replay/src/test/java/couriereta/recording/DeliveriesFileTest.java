package couriereta.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.geo.Position;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.route.Delivery;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveriesFileTest {
    private static final String HEADER = "delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b";
    private static final String ROW = "007,40.5,-3.25,2026-03-10T12:00:00Z,Chamberí,shop";
    private static final String SPANS = HEADER + ",driver_id,stop_sequence,created_at,delivered_at\n";
    private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "\n" + ROW,
                "\uFEFF" + HEADER + "\r\n\r\n" + ROW + "\r\n,,,,,\r\n",
                HEADER + "\r" + ROW + "\r",
                """
                 delivery_id | dest_lat | dest_lon |      promised_eta      |   zone   | client_b2b
                -------------+----------+----------+------------------------+----------+------------
                 007         |     40.5 |    -3.25 | 2026-03-10 12:00:00+00 | Chamberí | shop
                (1 row)

                Time: 0,4 ms
                """,
                "+---+---+\n|delivery_id|dest_lat|dest_lon|promised_eta|zone|client_b2b|\n+---+---+\n"
                        + "|007|40.5|-3.25|20260310130000|Chamberí|shop|\n+---+---+\n(1 fila)",
                HEADER + "\n007,40.5,-3.25,1773144000000000,Chamberí,shop",
                HEADER + ",\"Big\" box\n" + ROW + ",\"yes\"\u001A",
                "\uFEFF\"a, b\"," + HEADER + "\n," + ROW,
                "\"Open\" orders, \"March\n" + HEADER + ",box 5\"\n" + ROW,
                "Open orders, March\n\n" + HEADER + ",,\n" + ROW + ",,\n",
                HEADER + "\n" + ROW + "\n\uFEFF" + HEADER + "\n" + ROW,
                HEADER + ",driver_id,stop_sequence,delivered_at\n" + ROW + ",NULL,\\N",
                "sep=;\nDelivery ID; Dest Lat ;DEST-LON;PromisedEta;Zone;Client B2B\n"
                        + "007;40,5;-3,25;2026-03-10 13:00;Chamberí\u00A0;shop",
                "\"a, b\",\"zone\",client_b2b,promised_eta,dest_lon,dest_lat,delivery_id\n"
                        + "\"two\nlines\", \"Chamberí\",shop,1773144000,\"-3,25\",40.5,007",
                "delivery_id\tdest_lat\tdest_lon\tpromised_eta\tnote\tzone\tclient_b2b\n"
                        + "007\t40.5\t\u22123.25\t2026-03-10 13:00:00+01\t\tChamberí\tshop"
            })
    void howItWasSavedDoesNotMatter(String file) throws IOException {
        Delivery delivery = new Delivery("007", new Position(40.5, -3.25), NOON, "Chamberí", "shop", null, null);

        assertThat(read(file)).containsExactly(new DeliverySpan(delivery, null, null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "40.5                 | north            | dest_lat \"north\" is not a number",
                "40.5                 | ''               | dest_lat has no value",
                "40.5                 | 405              | dest_lat \"405\" with dest_lon \"-3.25\" is no place",
                "40.5                 | 40,5             | 7 cells under 6 columns",
                "2026-03-10T12:00:00Z | 10/03/2026 12:00 | promised_eta \"10/03/2026 12:00\" is not a time",
                "2026-03-10T12:00:00Z | 46091.5          | promised_eta \"46091.5\" is not a time",
                "2026-03-10T12:00:00Z | 1.77314E+12 | promised_eta \"1.77314E+12\" was rounded",
                "2026-03-10T12:00:00Z | 17731440000 | promised_eta \"17731440000\" is not a time",
                "007                  | 1.23E+11         | delivery_id \"1.23E+11\" was rounded",
                "shop                 | \"shop           | a quote",
                "shop                 | other            | 007 is also on line 2",
            })
    void aBadCellIsNamedWithItsLine(String good, String bad, String cause) {
        String file = HEADER + "\n" + ROW.replace("shop", "\"two\nlines\"") + "\n\n" + ROW.replace(good, bad) + "\n";

        assertThatThrownBy(() -> read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("line 5: " + cause);
    }

    @Test
    void aBadHeaderOrEncodingIsNamed() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin.csv"), HEADER + "\n" + ROW, ISO_8859_1);

        assertThatThrownBy(() ->
                        DeliveriesFile.read(latin, DeliveryMapping.NONE, MADRID, new PrintWriter(Writer.nullWriter())))
                .hasMessageContainingAll("line 2", "UTF-8");
        assertThatThrownBy(() -> read(HEADER.replace("dest_lon", "lon")))
                .hasMessageContaining("lacks dest_lon (is \"lon\" meant?)");
        assertThatThrownBy(() -> read(HEADER.replace("promised", "promissed")))
                .hasMessageContainingAll("is \"promissed_eta\" meant?", "it has delivery_id, dest_lat");
        assertThatThrownBy(() -> read("-[ RECORD 1 ]--\ndelivery_id | 7"))
                .hasMessageContainingAll("RECORD 1", "\\copy");
        assertThatThrownBy(() -> read(HEADER + ",Zone")).hasMessageContaining("zone twice");
        assertThatThrownBy(() -> read(ROW)).hasMessageContaining("no CSV header");
    }

    @Test
    void misspeltOptionalColumnIsNamed() throws IOException {
        StringWriter warnings = new StringWriter();

        DeliveriesFile.read(
                Files.writeString(folder.resolve("d.csv"), HEADER + ",drivr_id,updated_at,notes\n" + ROW),
                DeliveryMapping.NONE,
                MADRID,
                new PrintWriter(warnings));

        assertThat(warnings.toString().lines())
                .singleElement()
                .asString()
                .endsWith("\"drivr_id\" is not read; is driver_id meant?");
    }

    @Test
    void spansOfOneDeliveryMayTouchButNotOverlap() throws IOException {
        String first = SPANS + ROW + ",ana,1,,2026-03-10T11:00:00Z\n";

        assertThat(read(first + ROW + ",bea,2.0,2026-03-10T11:00:00Z,")).hasSize(2);
        assertThatThrownBy(() -> read(first + ROW + ",bea,2,2026-03-10T10:59:59Z,"))
                .hasMessageContaining("also on line 2");
        assertThatThrownBy(() -> read(SPANS + ROW + ",,,2026-03-10T11:00:01Z,2026-03-10T11:00:00Z"))
                .hasMessageContaining("is before created_at");
    }

    @Test
    void theScheduleReassignsWithoutRemoving() throws IOException {
        DeliverySchedule schedule = new DeliverySchedule(read(SPANS
                + ROW + ",bea,1,2026-03-10T12:01:00Z,2026-03-10T12:05:00Z\n"
                + ROW + ",ana,1,,2026-03-10T12:01:00Z\n"
                + ROW.replace("007", "brief") + ",,,2026-03-10T12:00:10Z,2026-03-10T12:00:20Z"));

        assertThat(schedule.advanceTo(NOON).put()).map(Delivery::courierId).containsExactly("ana");
        DeliverySchedule.Changes handOver = schedule.advanceTo(NOON.plusSeconds(60));
        assertThat(handOver.put()).map(Delivery::courierId).containsExactly("bea");
        assertThat(handOver.removed()).isEmpty();
        assertThat(schedule.nextChange()).isEqualTo(NOON.plusSeconds(300));
        assertThat(schedule.advanceTo(NOON.plusSeconds(300)).removed()).isEqualTo(Set.of("007"));
        assertThat(schedule.hasActive()).isFalse();
    }

    private List<DeliverySpan> read(String file) throws IOException {
        return DeliveriesFile.read(
                Files.writeString(folder.resolve("deliveries.csv"), file),
                DeliveryMapping.NONE,
                MADRID,
                new PrintWriter(Writer.nullWriter()));
    }
}
