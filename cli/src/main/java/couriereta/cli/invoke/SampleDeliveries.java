package couriereta.cli.invoke;

import couriereta.geo.Position;
import couriereta.lambda.RefreshHandler;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySchedule;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import couriereta.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The deliveries that the local services start with. */
final class SampleDeliveries {
    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            description = "Start with the rows of this CSV that are active now, instead of the eight that the files"
                    + " in events/ are about.")
    private @Nullable Path file;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    boolean isGiven() {
        return file != null;
    }

    List<Delivery> deliveries(Settings settings) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        if (file != null) {
            return new DeliverySchedule(DeliveriesFile.read(
                            file, settings, spec.commandLine().getErr()))
                    .advanceTo(now)
                    .put();
        }
        // One promise cannot be kept, so that the sample events show a delivery at risk.
        return List.of(
                sample("DEL-1001", 40.4240, -3.7120, "madrid-centro", now.plus(Duration.ofMinutes(30))),
                sample("DEL-1002", 40.4530, -3.6880, "madrid-norte", now.plus(Duration.ofMinutes(1))),
                sample("DEL-1003", 41.4036, 2.1744, "barcelona", now.plus(Duration.ofMinutes(45))),
                sample("DEL-1004", 40.3930, -3.6980, "madrid-sur", now.plus(Duration.ofMinutes(20))),
                sample("DEL-1005", 40.4300, -3.6700, "madrid-centro", now.plus(Duration.ofMinutes(60))),
                routeStop("DEL-1006", 1, 40.4340, -3.7040, now.plus(Duration.ofMinutes(15)))
                        .withDetails(new StopDetails(
                                StopType.PICKUP, "ORD-1006", null, Duration.ofMinutes(4), Vehicle.BIKE, null)),
                routeStop("DEL-1007", 2, 40.4400, -3.6990, now.plus(Duration.ofMinutes(30)))
                        .withDetails(new StopDetails(StopType.DROPOFF, "ORD-1006", null, null, Vehicle.BIKE, null)),
                routeStop("DEL-1008", 3, 40.4440, -3.7080, now.plus(Duration.ofMinutes(60)))
                        .withDetails(new StopDetails(
                                StopType.DROPOFF, null, now.plus(Duration.ofMinutes(30)), null, Vehicle.BIKE, null)));
    }

    private static Delivery sample(String id, double lat, double lon, String zone, Instant promise) {
        return new Delivery(id, new Position(lat, lon), promise, zone, "sample-shop", null, null);
    }

    /** Of the courier in events/route.json, whose phone names no delivery. */
    private static Delivery routeStop(String id, int sequence, double lat, double lon, Instant promise) {
        return new Delivery(id, new Position(lat, lon), promise, "madrid-centro", "sample-shop", "DRV-7", sequence);
    }

    /** Copies the orders database to the cache, which ingest and watch read. */
    static void cache(LocalStack stack) {
        new RefreshHandler(stack.platform(Clock.systemUTC(), line -> {}))
                .load(new LocalContext(Function.REFRESH.label(), Duration.ofMinutes(5)));
    }
}
