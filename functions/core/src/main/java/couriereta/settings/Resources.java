package couriereta.settings;

import java.util.function.BiFunction;

/** The names of a stage's tables and streams, and where its orders database is. */
public record Resources(
        String stage,
        String etasTable,
        String tracksTable,
        String destinationsTable,
        String historyStream,
        String quarantineStream,
        Database database) {

    /** The topic of fixes, unless the stack is given another. */
    public static final String DEFAULT_TOPIC = "driver.location";

    /** The ARNs are empty unless set; only refresh needs them. The table's name is a plain SQL identifier. */
    public record Database(String clusterArn, String secretArn, String name, String deliveriesTable) {}

    static Resources from(Variables variables) {
        String stage = variables.matching(
                Setting.STAGE,
                "up to 20 lower-case letters, digits and hyphens, starting with a letter",
                "[a-z][a-z0-9-]{0,19}");
        BiFunction<Setting, String, String> name = (setting, base) -> variables
                        .text(setting)
                        .isEmpty()
                ? "courier-eta-" + stage + "-" + base
                : variables.matching(
                        setting, "a name of 3 to 255 letters, digits, dots, hyphens and underscores", "[\\w.-]{3,255}");
        return new Resources(
                stage,
                name.apply(Setting.ETAS_TABLE, "delivery_etas"),
                name.apply(Setting.TRACKS_TABLE, "courier_tracks"),
                name.apply(Setting.DESTINATIONS_TABLE, "delivery_destinations"),
                name.apply(Setting.HISTORY_STREAM, "history"),
                name.apply(Setting.QUARANTINE_STREAM, "quarantine"),
                new Database(
                        variables.matching(Setting.DB_CLUSTER_ARN, "an ARN", "(arn:.+)?"),
                        variables.matching(Setting.DB_SECRET_ARN, "an ARN", "(arn:.+)?"),
                        variables.text(Setting.DB_NAME),
                        variables.matching(
                                Setting.DELIVERIES_TABLE,
                                "a table or view, as name or schema.name",
                                "[A-Za-z_]\\w{0,62}(\\.[A-Za-z_]\\w{0,62})?")));
    }
}
