package couriereta.cli.operate;

import couriereta.estimate.PromiseOffset;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.orders.OrderSources;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.settings.Resources;
import couriereta.settings.UsageException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.rdsdata.model.BadRequestException;
import software.amazon.awssdk.services.rdsdata.model.DatabaseErrorException;
import software.amazon.awssdk.services.rdsdata.model.DatabaseNotFoundException;
import software.amazon.awssdk.services.rdsdata.model.HttpEndpointNotEnabledException;
import software.amazon.awssdk.services.rdsdata.model.InvalidSecretException;
import software.amazon.awssdk.services.rdsdata.model.SecretsErrorException;

/** The doctor's checks of the orders database, and of what the scheduled functions last did. */
record DataChecks(Platform platform) {
    /** They run each minute, and one missed run is no outage. */
    private static final Duration RUN_OVERDUE = Duration.ofMinutes(3);

    private static final Duration TIME_LIMIT = Duration.ofSeconds(50);

    CheckResult orders() {
        Resources.Database database = platform.settings().resources().database();
        if (database.clusterArn().isEmpty() && database.url().isEmpty()) {
            return CheckResult.unchecked("Only the settings of refresh say which database it is.");
        }
        try (OrderSources sources = OrderSources.of(platform.settings(), platform.clients(), platform.clock())) {
            return view(database, sources);
        } catch (UsageException unfit) {
            // SQL's class 08 is a connection that failed, as it must from outside the database's VPC.
            if (unfit.getCause() instanceof SQLException failure
                    && String.valueOf(failure.getSQLState()).startsWith("08")) {
                return CheckResult.unchecked(
                        "This machine " + String.valueOf(unfit.getMessage()).replaceFirst("\\.?$", ".")
                                + " If refresh cannot either, the check Refresh is wrong and its log says why.");
            }
            return CheckResult.wrong(unfit.getMessage() + ". See docs/how-to/connect-your-orders.md.");
        } catch (HttpEndpointNotEnabledException off) {
            return CheckResult.wrong(
                    "The Data API is off: aws rds enable-http-endpoint --resource-arn " + database.clusterArn());
        } catch (InvalidSecretException invalid) {
            return CheckResult.wrong("The database's secret is not valid: "
                    + invalid.awsErrorDetails().errorMessage()
                    + ". Check databaseSecretArn, and that it holds a username and a password.");
        } catch (SecretsErrorException secret) {
            return CheckResult.unchecked("These credentials cannot use the database's secret: "
                    + secret.awsErrorDetails().errorMessage());
        } catch (DatabaseErrorException | BadRequestException | DatabaseNotFoundException refusal) {
            return CheckResult.wrong(
                    "The database says: " + refusal.awsErrorDetails().errorMessage()
                            + ". Check databaseName, the secret, and that its user may SELECT from "
                            + database.deliveriesTable() + ".");
        }
    }

    private CheckResult view(Resources.Database database, OrderSources sources) {
        Calls calls = platform.calls(TIME_LIMIT);
        String name = database.deliveriesTable();
        DeliverySource source = sources.open(calls);
        Collection<DeliverySource.Row> rows = source
                .rowsOf(source.digests(Set.of()).values())
                .stream()
                .collect(Collectors.toMap(DeliverySource.Row::id, row -> row, DeliverySource.Row::and, TreeMap::new))
                .values();
        List<DeliverySource.Row> bad =
                rows.stream().filter(row -> row.problem() != null).toList();
        if (!bad.isEmpty()) {
            DeliverySource.Row first = bad.get(0);
            return CheckResult.wrong("%d rows of %s cannot be read, such as %s: %s. Mend them there."
                    .formatted(bad.size(), name, first.id(), first.problem()));
        }
        return CheckResult.well("%s has %,d deliveries.%s"
                .formatted(
                        name,
                        rows.size(),
                        rows.isEmpty()
                                        || rows.stream()
                                                .anyMatch(row -> !row.owner().equals(row.standIn()))
                                ? ""
                                : " None has a driver_id, so phones must name their deliveries."));
    }

    /** By the rows, which are there whatever the orders' source. */
    CheckResult promises() {
        PromiseOffset offset = new PromiseOffset();
        platform.stores(platform.calls(TIME_LIMIT))
                .etas()
                .scan()
                .items()
                .values()
                .forEach(offset::add);
        return offset.warning()
                .map(CheckResult::wrong)
                .orElse(CheckResult.well(
                        offset.hasEnoughStops()
                                ? "They do not look off by whole hours."
                                : "Too few stops have an ETA to show a wrong time zone."));
    }

    CheckResult lastRunOf(String function, DestinationStore.Mark mark) {
        Instant last = platform.stores(platform.calls(TIME_LIMIT))
                .destinations()
                .scan()
                .marks()
                .get(mark);
        String cure = " Read its log, and see that its schedule is enabled.";
        if (last == null) {
            return CheckResult.wrong(function + " has never completed." + cure);
        }
        Duration age = Duration.between(last, platform.clock().instant());
        return age.compareTo(RUN_OVERDUE) > 0
                ? CheckResult.wrong(function + " last completed " + age.toMinutes() + " min ago." + cure)
                : CheckResult.well("Completed " + Math.max(0, age.toSeconds()) + " s ago.");
    }
}
