package couriereta.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.geo.Position;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StopColumnsInFileTest {
    private static final String HEADER = "delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,";
    private static final String REST = ",40.5,-3.25,2026-03-10 13:00,centro,shop,";

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    @Test
    void aSpreadsheetsColumnsAreReadAndItsZoneAppliesToEveryTime() throws IOException {
        List<DeliverySpan> spans = read(
                HEADER.replace(',', ';')
                        + "Stop Type;Order ID;Window-Start;ServiceMinutes;Vehicle type;Timezone;Updated at;created_at;delivered_at",
                "a;40,5;-3,25;2026-03-10 13:00;centro;shop;PICK_UP;007;2026-03-10 12:30;2,5; Bike ;Asia/Tokyo;"
                        + "yesterday;2026-03-10 12:00;2026-03-10 14:00");

        Instant promise = Instant.parse("2026-03-10T04:00:00Z");
        Delivery delivery = new Delivery("a", new Position(40.5, -3.25), promise, "centro", "shop", null, null)
                .withDetails(new StopDetails(
                        StopType.PICKUP,
                        "007",
                        promise.minusSeconds(1800),
                        Duration.ofSeconds(150),
                        Vehicle.BIKE,
                        ZoneId.of("Asia/Tokyo")));
        assertThat(spans)
                .containsExactly(new DeliverySpan(delivery, promise.minusSeconds(3600), promise.plusSeconds(3600)));
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void theShiftIsReadInTheRowsZoneAndItsBreakMayBeAnInterval() throws IOException {
        List<DeliverySpan> spans = read(
                HEADER + "Shift Start,shift-end,BreakStart,break_minutes",
                "a" + REST + "2026-03-10 08:00,2026-03-10T15:00Z,2026-03-10 12:00:00+01,90",
                "b" + REST + "2026-03-10 08:00,2026-03-10T15:00Z,2026-03-10 12:00:00+01,01:30:00",
                "c" + REST + "08:00,,,01:30");

        Instant start = Instant.parse("2026-03-10T07:00:00Z");
        var day =
                new WorkingDay(start, start.plusSeconds(8 * 3600), start.plusSeconds(4 * 3600), Duration.ofMinutes(90));
        assertThat(spans).map(span -> span.delivery().details().day()).containsExactly(day, day, WorkingDay.NONE);
        assertThat(err.toString()).contains("shift_start has 1 unknown value", "break_minutes has 1 unknown value");
    }

    @Test
    void unknownValuesAreToldOnceForEachColumnAndStopNothing() throws IOException {
        List<DeliverySpan> spans = read(
                HEADER + "stop_type,time_zone",
                "a" + REST + "delivery,NULL",
                "b" + REST + "delivery,Madrid",
                "",
                "c" + REST + "return",
                "d" + REST + "swap,",
                "e" + REST + "visit,",
                "f" + REST + "N/A,");

        assertThat(spans).hasSize(6).allSatisfy(span -> {
            assertThat(span.delivery().details()).isEqualTo(StopDetails.NONE);
            assertThat(span.delivery().promise()).isEqualTo("2026-03-10T12:00:00Z");
        });
        String prefix = "courier-eta: " + folder.resolve("deliveries.csv") + ": ";
        assertThat(err.toString().lines())
                .containsExactly(
                        prefix + "stop_type has 5 unknown values, read as blank: \"delivery\" (line 2),"
                                + " \"return\" (line 5), \"swap\" (line 6), ...; use one of dropoff, pickup",
                        prefix + "time_zone has 1 unknown value, read as blank: \"Madrid\" (line 3);"
                                + " use a name like Europe/Madrid or UTC, or an offset like +01:00");
    }

    @Test
    void anOrderIdThatIsDamagedOrInDoubtTiesNothing() throws IOException {
        List<DeliverySpan> spans = read(
                "Order id,Vehicle type",
                HEADER + "order_id,order_id",
                "agreed" + REST + "7,7",
                "second" + REST + ",8",
                "rounded" + REST + "1.23E+11,",
                "latin" + REST + "A\uFFFDO-1,",
                "torn" + REST + "7,8");

        assertThat(spans).map(span -> span.delivery().details().orderId()).containsExactly("7", "8", null, null, null);
        assertThat(err.toString()).contains("order_id has 3 unknown", "\"1.23E+11\" (line 5)", "\"7 and 8\" (line 7)");
    }

    @Test
    void aFailedGeocodeIsADelivery() throws IOException {
        assertThat(read(HEADER, "a,0,-0.0,2026-03-10 13:00,centro,shop"))
                .map(span -> span.delivery().destination())
                .containsExactly(new Position(0, 0));
    }

    @Test
    void aClosingStatusEndsTheRowAtDeliveredAtOrElseAtCompletedAt() throws IOException {
        List<DeliverySpan> spans = read(
                HEADER + "Status,created_at,Completed At,delivered_at",
                "both" + REST + "Delivered,,2026-03-10 13:00,2026-03-10 13:01",
                "row-end" + REST + "failed,,,2026-03-10 13:01",
                "completion" + REST + "canceled,,2026-03-10 13:00,",
                "saved-later" + REST + "done,2026-03-10 13:01,2026-03-10 13:00,",
                "removed" + REST + "assigned,,2026-03-10 13:00,2026-03-10 13:01",
                "open" + REST + ",,2026-03-10 13:00,");

        Instant noon = Instant.parse("2026-03-10T12:00:00Z");
        Instant later = noon.plusSeconds(60);
        assertThat(spans)
                .allMatch(span -> span.delivery().isOpen())
                .map(DeliverySpan::deliveredAt, DeliverySpan::closing)
                .containsExactly(
                        tuple(later, Closing.stated(Closing.Kind.DELIVERED, noon)),
                        tuple(later, Closing.stated(Closing.Kind.FAILED, later)),
                        tuple(noon, Closing.stated(Closing.Kind.CANCELLED, noon)),
                        tuple(later, Closing.stated(Closing.Kind.DELIVERED, noon)),
                        tuple(later, null),
                        tuple(null, null));
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void withoutATimeADeliveredRowStaysOpenAndACancelledOneIsLeftOut() throws IOException {
        List<DeliverySpan> spans = read(
                HEADER + "status,completed_at",
                "a" + REST + "delivered,",
                "b" + REST + "cancelled,NULL",
                "c" + REST + "failed,noon");

        assertThat(spans)
                .map(span -> span.delivery().id(), DeliverySpan::deliveredAt, DeliverySpan::closing)
                .containsExactly(tuple("a", null, null), tuple("c", null, null));
        assertThat(err.toString())
                .hasLineCount(3)
                .contains(
                        "completed_at has 1 unknown value, read as blank: \"noon\" (line 4)",
                        "status is delivered or failed without a time in 2 rows (from line 2), read as open",
                        "status is cancelled without a time in 1 row (line 3), left out");
    }

    @Test
    void aCompletionWithoutAStatusColumnIsToldToEndNothing() throws IOException {
        assertThat(read(HEADER + "completed_at", "a" + REST + "2026-03-10 13:00"))
                .map(DeliverySpan::end)
                .containsExactly(Instant.MAX);
        assertThat(err.toString()).contains("completed_at ends no delivery without a column status");
    }

    private List<DeliverySpan> read(String... lines) throws IOException {
        Path file = Files.write(folder.resolve("deliveries.csv"), List.of(lines));
        return DeliveriesFile.read(file, DeliveryMapping.NONE, ZoneId.of("Europe/Madrid"), new PrintWriter(err));
    }
}
