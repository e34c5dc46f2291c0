package couriereta.lambda.dynamo;

import static couriereta.testing.Samples.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.geo.Position;
import couriereta.testing.Details;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class EtaItemTest {
    private final Pipeline pipeline = new Pipeline(Samples.classic());

    @Test
    void rowHasTheAttributesAndTypesThatFrontendsRead() {
        pipeline.refresh(0, Samples.delivery("d", 60));
        pipeline.send(pipeline.fix("c", "d", 0, START));

        assertThat(new ObjectMapper().valueToTree(FlatItem.plain(item())).toPrettyString())
                .isEqualToIgnoringWhitespace("""
                {"announced_arrival":"2026-05-05T12:07:00.000Z", "approached":true, "attempt":1,
                         "calculated_at":"2026-05-05T12:00:01.000Z", "client_b2b":"bakery", "delay":"distance", "delivery_id":"d", "distance_km":"2.80",
                 "driver_id":"c", "errand":"40.418,-3.7,,,,", "estimated_arrival":"2026-05-05T12:07:00.317Z", "eta_minutes":6, "event_time":1777982400000,
                 "is_at_risk":true, "lat":40.4, "listed":1777982400000, "lon":-3.7, "minutes_over_sla":6.01, "promised_eta":"2026-05-05T12:01:00.000Z",
                 "revision":1777982400000, "risk_level":"high", "risk_minutes":7, "risk_zone":"centro", "signal":"live",
                 "sla_status":"at_risk", "speed_kmh":"24.0", "stop_status":"next", "ttl":1777989601, "zone":"centro"}""");
    }

    @Test
    void rowOnTimeIsNotInTheIndexAndOneWithoutAFixHasNoPosition() {
        pipeline.refresh(0, Samples.delivery("d", 6000));
        pipeline.watch(1);

        assertThat(item())
                .containsOnlyKeys(
                        "delivery_id",
                        "errand",
                        "attempt",
                        "listed",
                        "zone",
                        "client_b2b",
                        "promised_eta",
                        "calculated_at",
                        "is_at_risk",
                        "risk_level",
                        "minutes_over_sla",
                        "sla_status",
                        "signal",
                        "revision",
                        "ttl");
    }

    @Test
    void stopsOfARouteSayWhatTheyAreAndHowFarTheCourierHasGot() {
        Shift shift = new Shift(
                Shift.stop("left", 600, 1).withDetails(Details.pickupOf("o")),
                Shift.stop("next", 3000, 2).withDetails(Details.opensAt(60)),
                Shift.stop("later", 5000, 3),
                Samples.stop("nowhere", new Position(0, 0), 7200, "c", 4));
        shift.driveTo(600).stand(60).driveTo(900).stand(150);
        Function<String, Map<String, Object>> row =
                id -> EtaItem.flat(shift.row(id), Duration.ZERO).toPlain();

        assertThat(row.apply("left"))
                .containsAllEntriesOf(Map.of(
                        "stop_status", "departed",
                        "stop_type", "pickup",
                        "arrived_at", "2026-05-05T12:01:40.000Z",
                        "departed_at", "2026-05-05T12:02:40.000Z"));
        assertThat(row.apply("next"))
                .containsEntry("window_start", "2026-05-05T12:01:00.000Z")
                .containsKey("standing_since")
                .doesNotContainKeys("stops_ahead", "current_stop", "arrived_at", "problem");
        assertThat(row.apply("later"))
                .containsAllEntriesOf(Map.of("stop_status", "queued", "stops_ahead", 1L, "current_stop", "next"));
        assertThat(row.apply("nowhere"))
                .containsEntry("problem", "bad_destination")
                .doesNotContainKey("estimated_arrival");
    }

    private Map<String, AttributeValue> item() {
        return EtaItem.of(pipeline.row("d"), pipeline.settings.eta().rowTtl());
    }
}
