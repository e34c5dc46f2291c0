package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.geo.Position;
import couriereta.lambda.orders.OrderSources;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Row;
import couriereta.route.DeliverySource.UnknownValue;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The optional columns, from PostgreSQL through the Data API. */
class DeliveryColumnsIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    private static final Position DOOR = new Position(40.4, -3.7);
    private static final Instant NOON = Instant.parse("2026-05-05T12:00:00Z");
    private static final WorkingDay DAY =
            new WorkingDay(NOON.minusSeconds(4 * 3600), NOON.plusSeconds(4 * 3600), NOON, Duration.ofSeconds(4230));
    private static final String REQUIRED = """
            40.4 AS dest_lat, -3.7 AS dest_lon, timestamp '2026-05-05 14:00' AS promised_eta,
            'centro' AS zone, 'shop' AS client_b2b""";

    @Test
    void theLocalTableGivesBackExactlyWhatWasPut() {
        Delivery full = plain("full")
                .withDetails(new StopDetails(
                        StopType.PICKUP,
                        "it's; :after",
                        NOON.minusMillis(1),
                        Duration.ofMillis(100_001),
                        Vehicle.MOTORBIKE,
                        ZoneId.of("Atlantic/Canary"),
                        DAY));
        Delivery brief = plain("brief")
                .withDetails(new StopDetails(null, null, null, Duration.ofMillis(1), null, ZoneOffset.ofHours(-3)));
        RIG.stack.deliveries().put(List.of(brief, full, plain("plain")));

        assertThat(read("active_deliveries")).isEqualTo(clean(brief, full, plain("plain")));

        Delivery changed = plain("plain").withDetails(full.details());
        RIG.stack.deliveries().put(List.of(plain("full"), changed));

        assertThat(read("active_deliveries")).isEqualTo(clean(brief, plain("full"), changed));
    }

    @Test
    void theLocalTableClosesARowAndReopensIt() {
        Delivery failed = plain("a").closed(Closing.stated(Closing.Kind.FAILED, NOON.minusMillis(1)));
        Delivery cancelled = plain("b").closed(Closing.stated(Closing.Kind.CANCELLED, null));
        RIG.stack.deliveries().put(List.of(plain("a")));
        RIG.stack.deliveries().put(List.of(failed, cancelled));

        assertThat(read("active_deliveries")).isEqualTo(clean(failed, cancelled));

        RIG.stack.deliveries().put(List.of(plain("a")));

        assertThat(read("active_deliveries")).isEqualTo(clean(plain("a"), cancelled));
    }

    @Test
    void statusMayBeAnEnumAndAnUnreadableCompletionStillCloses() throws SQLException {
        sql("""
                CREATE TYPE stage AS ENUM ('OUT_FOR_DELIVERY', 'Completed', 'delivery failed');
                CREATE VIEW staged AS SELECT *,
                """ + REQUIRED + " " + """
                 FROM (VALUES
                  ('a', 'OUT_FOR_DELIVERY'::stage, NULL::timestamp), ('b', 'Completed', '2026-05-05 14:00'),
                  ('c', 'delivery failed', 'infinity')) v (delivery_id, status, completed_at)""");

        assertThat(read("staged"))
                .isEqualTo(new Listing(
                        List.of(
                                plain("a"),
                                plain("b").closed(Closing.stated(Closing.Kind.DELIVERED, NOON)),
                                plain("c").closed(Closing.stated(Closing.Kind.FAILED, null))),
                        List.of(),
                        List.of(new UnknownValue("c", "completed_at", "infinity"))));
    }

    @Test
    void noOptionalColumnNeedsToExistAndOthersAreIgnored() throws SQLException {
        sql("CREATE VIEW bare AS SELECT 'a' AS delivery_id, 1 AS d, 2 AS o, 3 AS t, " + REQUIRED);

        assertThat(read("bare")).isEqualTo(clean(plain("a")));
    }

    @Test
    void columnsMayBeOfAnyTypeAndTheRowsZoneAppliesToItsLocalTimes() throws SQLException {
        sql("""
                CREATE TYPE kind AS ENUM ('Drop-off', 'PICK_UP');
                CREATE VIEW typed AS SELECT 'a' AS delivery_id, 'PICK_UP'::kind AS stop_type,
                  'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid AS order_id,
                  timestamp '2026-05-05 13:30:00.25' AS window_start, 2.5::numeric(6, 3) AS service_minutes,
                  ' Bike'::char(12) AS vehicle_type, 'Asia/Tokyo'::varchar AS time_zone, now() AS updated_at,
                """ + REQUIRED);

        Instant promise = Instant.parse("2026-05-05T05:00:00Z");
        assertThat(read("typed"))
                .isEqualTo(clean(new Delivery("a", DOOR, promise, "centro", "shop", null, null)
                        .withDetails(new StopDetails(
                                StopType.PICKUP,
                                "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                                Instant.parse("2026-05-05T04:30:00.250Z"),
                                Duration.ofSeconds(150),
                                Vehicle.BIKE,
                                ZoneId.of("Asia/Tokyo")))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "70.5",
                "70.5::real",
                "'70,5'::text",
                "interval '1 hour 10 minutes 30 seconds'",
                "'PT1H10M30S'::text"
            })
    void theShiftMayBeInEitherTimestampAndItsBreakANumberOrAnInterval(String length) throws SQLException {
        sql("""
                DROP VIEW IF EXISTS shifted;
                CREATE VIEW shifted AS SELECT 'a' AS delivery_id, date '2026-05-05' + time '10:00' AS shift_start,
                  timestamptz '2026-05-05 16:00Z' AS shift_end, 1777982400::bigint AS break_start, %s AS break_minutes,
                """.formatted(length) + REQUIRED);

        assertThat(read("shifted")).isEqualTo(clean(plain("a").withDetails(StopDetails.NONE.during(DAY))));
    }

    @Test
    void unknownValuesKeepTheDeliveryAndAreListedOnce() throws SQLException {
        sql("""
                CREATE VIEW odd AS SELECT 'a' AS delivery_id, 'delivery' AS stop_type, repeat('x', 2000000) AS order_id,
                  timestamptz 'infinity' AS window_start, -5 AS service_minutes, E'hover\\ncraft' AS vehicle_type,
                  'Mars/Base' AS time_zone, 'whenever' AS updated_at,
                """ + REQUIRED + " FROM generate_series(1, 2)");

        Listing listing = read("odd");

        assertThat(listing.deliveries()).containsExactly(plain("a"));
        assertThat(listing.badRows()).isEmpty();
        assertThat(listing.unknownValues())
                .containsExactlyInAnyOrder(
                        new UnknownValue("a", "stop_type", "delivery"),
                        new UnknownValue("a", "order_id", "x".repeat(60) + "..."),
                        new UnknownValue("a", "window_start", "infinity"),
                        new UnknownValue("a", "service_minutes", "-5"),
                        new UnknownValue("a", "vehicle_type", "hover?craft"),
                        new UnknownValue("a", "time_zone", "Mars/Base"));
    }

    @Test
    void aFailedGeocodeIsADeliveryAndASkippedRowHasNoUnknownValues() throws SQLException {
        sql("""
                CREATE VIEW places AS SELECT *, now() AS promised_eta, 'z' AS zone, 'c' AS client_b2b FROM (VALUES
                  ('not-found', 0, 0, NULL), ('off-the-globe', 0, 180.1, 'boat'),
                  ('twice', 1, 1, 'boat'), ('twice', 2, 2, 'boat')
                ) v (delivery_id, dest_lat, dest_lon, vehicle_type)""");

        Listing listing = read("places");

        assertThat(listing.deliveries())
                .extracting(Delivery::id, Delivery::destination)
                .containsExactly(tuple("not-found", new Position(0, 0)));
        assertThat(listing.badRows()).map(Row::id).containsExactly("off-the-globe", "twice");
        assertThat(listing.unknownValues()).isEmpty();
    }

    @Test
    void pagesOfRowsWithEveryColumnFitAReply() throws SQLException {
        sql("""
                INSERT INTO active_deliveries SELECT md5('d' || n)::uuid, 40.416775, -3.703790, now(), 'madrid-centro',
                  'corner-bakery', md5('c' || n)::uuid, 12, 'dropoff', md5('o' || n)::uuid, now(), 2.5, 'motorbike',
                  'Europe/Madrid', 'assigned', NULL, now() FROM generate_series(1, 5000) n""");
        AtomicInteger calls = new AtomicInteger();
        RIG.proxy.rule = call -> {
            calls.incrementAndGet();
            return call.forward();
        };

        assertThat(read("active_deliveries").deliveries()).hasSize(5000);
        assertThat(calls)
                .as("the columns, the digests, and pages of about 2,000 such rows")
                .hasValueBetween(5, 6);
    }

    @Test
    void digestIsTheSumOfTheRowsAndChangesWithAnyColumnThatIsReadButNoOther() throws SQLException {
        RIG.stack.deliveries().put(List.of(stop("a", DOOR, NOON, "17", 1), stop("b", DOOR, NOON, " 17.0", 2)));
        DeliverySource source = source("active_deliveries");
        DeliverySource.Digest first = source.digests(Set.of()).get("17");
        assertThat(source.rowsOf(List.of(first)))
                .hasSize(2)
                .map(Row::hash)
                .satisfies(hashes -> assertThat(
                                hashes.stream().mapToLong(Long::longValue).sum())
                        .isEqualTo(first.hash()));

        sql("UPDATE active_deliveries SET updated_at = now()");
        assertThat(source.digests(Set.of()).get("17").hash()).isEqualTo(first.hash());

        Set<Long> seen = new HashSet<>(Set.of(first.hash()));
        for (String change : List.of(
                "stop_sequence = 3 - stop_sequence",
                "dest_lat = 40.400001",
                "promised_eta = now()",
                "zone = 'x'",
                "status = 'failed'",
                "completed_at = now()",
                "shift_start = now()",
                "break_minutes = 30",
                "vehicle_type = 'van'")) {
            sql("UPDATE active_deliveries SET " + change);
            assertThat(seen.add(source.digests(Set.of()).get("17").hash()))
                    .as(change)
                    .isTrue();
        }
    }

    @Test
    void digestsOfManyCouriersAreEachReadOnceWhetherOrNotTheyWereExpected() throws SQLException {
        sql(
                "INSERT INTO active_deliveries SELECT n, 40.4, -3.7, now(), 'z', 'c', repeat('é', 80) || n FROM generate_series(1, 9000) n");
        DeliverySource source = source("active_deliveries");

        Map<String, DeliverySource.Digest> unexpected = source.digests(Set.of());

        assertThat(unexpected.values()).hasSize(9000).allMatch(digest -> digest.rows() == 1);
        assertThat(source.digests(unexpected.keySet()).equals(unexpected)).isTrue();
    }

    @Test
    void paddedIdsAndIdsWithQuotesAreFound() throws SQLException {
        sql("CREATE VIEW padded AS SELECT ' ' || id || chr(9) AS delivery_id, " + REQUIRED
                + " FROM unnest(ARRAY['it''s', 'a\",\"b', 'other']) id");

        assertThat(source("padded").find(Set.of("it's", "a\",\"b", "gone")))
                .map(Row::id)
                .containsExactlyInAnyOrder("it's", "a\",\"b");
    }

    @Test
    void theManualsViewListsTheOpenStopsOfTheCurrentCourier() throws IOException, SQLException {
        sql(theManualsViewIn("shop") + """
                INSERT INTO orders (id, status, client, zone, dropoff_lat, dropoff_lon, deliver_by)
                  SELECT *, 'shop', 'centro', 40.4, -3.7, '2026-05-05 12:00Z' FROM (VALUES
                    (1, 'assigned'), (2, 'on_the_way'), (3, 'new'), (4, 'delivered'), (5, 'cancelled'), (6, 'failed')) v;
                UPDATE orders SET pickup_lat = 40.5, pickup_lon = -3.6, ready_at = '2026-05-05 11:00Z',
                  pickup_by = '2026-05-05 11:15Z' WHERE id IN (1, 2, 5);
                UPDATE orders SET deliver_from = '2026-05-05 11:30Z', dropoff_minutes = 4, time_zone = 'Europe/Madrid'
                  WHERE id = 1;
                UPDATE orders SET picked_up_at = '2026-05-05 11:05Z' WHERE id = 2;
                UPDATE orders SET dropoff_lat = NULL, dropoff_lon = NULL WHERE id = 3;
                INSERT INTO assignments VALUES
                  (1, 1, 'ana', 'van',  7, 8, '2026-05-05 10:00Z', '2026-05-05 10:30Z'),
                  (2, 1, 'bea', 'Bike', 1, 2, '2026-05-05 10:30Z', NULL),
                  (3, 2, 'eva', 'foot', 1, 2, '2026-05-05 10:40Z', NULL),
                  (4, 2, 'ana', 'van',  3, 4, '2026-05-05 10:00Z', NULL),
                  (5, 3, 'ana', 'van',  5, 6, '2026-05-05 10:00Z', '2026-05-05 10:30Z'),
                  (6, 4, 'ana', 'van',  1, 2, '2026-05-05 10:00Z', NULL);
                INSERT INTO shifts VALUES (1, '2026-05-05 08:00Z', '2026-05-05 16:00Z', '2026-05-05 12:00Z', '01:10:30');
                UPDATE assignments SET shift_id = 1 WHERE courier_id = 'eva'""");

        ZoneId madrid = ZoneId.of("Europe/Madrid");
        assertThat(read("shop.active_deliveries"))
                .isEqualTo(clean(
                        stop("1", DOOR, NOON, "bea", 2)
                                .withDetails(new StopDetails(
                                        StopType.DROPOFF,
                                        "1",
                                        NOON.minusSeconds(1800),
                                        Duration.ofMinutes(4),
                                        Vehicle.BIKE,
                                        madrid)),
                        stop("1-pickup", new Position(40.5, -3.6), NOON.minusSeconds(2700), "bea", 1)
                                .withDetails(new StopDetails(
                                        StopType.PICKUP, "1", NOON.minusSeconds(3600), null, Vehicle.BIKE, madrid)),
                        stop("2", DOOR, NOON, "eva", 2)
                                .withDetails(
                                        new StopDetails(StopType.DROPOFF, "2", null, null, Vehicle.FOOT, null, DAY)),
                        stop("3", new Position(0, 0), NOON, null, null)
                                .withDetails(new StopDetails(StopType.DROPOFF, "3", null, null, null, null))));
    }

    @Test
    void theManualsViewListsClosedStopsForAnHour() throws IOException, SQLException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        sql(theManualsViewIn("closing") + """
                INSERT INTO orders (id, status, closed_at, picked_up_at, deliver_by)
                  SELECT id, status, t - closed * interval '1 minute', t - picked * interval '1 minute', t
                  FROM CAST('%s' AS timestamptz) t, (VALUES
                    (1, 'delivered', 58, 62), (2, 'delivered', 62, 70), (3, 'failed', 5, 58), (4, 'cancelled', 5, NULL),
                    (5, 'picked_up', NULL, 1), (6, 'assigned', 30, NULL)) v (id, status, closed, picked);
                UPDATE orders SET pickup_by = deliver_by""".formatted(now));

        assertThat(read("closing.active_deliveries").deliveries())
                .map(Delivery::id, Delivery::closing)
                .containsExactly(
                        tuple("1", Closing.stated(Closing.Kind.DELIVERED, now.minusSeconds(58 * 60))),
                        tuple("3", Closing.stated(Closing.Kind.FAILED, now.minusSeconds(5 * 60))),
                        tuple("3-pickup", Closing.stated(Closing.Kind.DELIVERED, now.minusSeconds(58 * 60))),
                        tuple("4", Closing.stated(Closing.Kind.CANCELLED, now.minusSeconds(5 * 60))),
                        tuple("4-pickup", Closing.stated(Closing.Kind.CANCELLED, null)),
                        tuple("5", null),
                        tuple("5-pickup", Closing.stated(Closing.Kind.DELIVERED, now.minusSeconds(60))),
                        tuple("6", null),
                        tuple("6-pickup", null));
    }

    private static String theManualsViewIn(String schema) throws IOException {
        return "CREATE SCHEMA %1$s; SET search_path TO %1$s;".formatted(schema)
                + Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                        .matcher(Files.readString(Cli.PROJECT.resolve("docs/how-to/connect-your-orders.md")))
                        .results()
                        .map(block -> block.group(1))
                        .collect(Collectors.joining());
    }

    private static Delivery plain(String id) {
        return stop(id, DOOR, NOON, null, null);
    }

    private static Delivery stop(
            String id, Position place, Instant promise, @Nullable String courier, @Nullable Integer sequence) {
        return new Delivery(id, place, promise, "centro", "shop", courier, sequence);
    }

    private static Listing clean(Delivery... deliveries) {
        return new Listing(List.of(deliveries), List.of(), List.of());
    }

    private record Listing(List<Delivery> deliveries, List<Row> badRows, List<UnknownValue> unknownValues) {}

    private static Listing read(String table) {
        DeliverySource source = source(table);
        Collection<Row> rows = source.rowsOf(source.digests(Set.of()).values()).stream()
                .collect(Collectors.toMap(Row::id, row -> row, Row::and, TreeMap::new))
                .values();
        return new Listing(
                rows.stream().map(Row::delivery).filter(Objects::nonNull).toList(),
                rows.stream().filter(row -> row.delivery() == null).toList(),
                rows.stream().flatMap(row -> row.unknownValues().stream()).toList());
    }

    private static DeliverySource source(String table) {
        Platform platform = RIG.platform("ETA_DELIVERIES_TABLE", table, "ETA_TIME_ZONE", "Europe/Madrid");
        return OrderSources.of(platform.settings(), platform.clients(), platform.clock())
                .open(platform.calls(Duration.ofMinutes(2)));
    }

    private static void sql(String statements) throws SQLException {
        try (Connection connection = RIG.stack.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute(statements);
        }
    }
}
