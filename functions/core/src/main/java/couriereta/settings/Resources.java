package couriereta.settings;

import java.util.function.BiFunction;

/** The names of a stage's tables, streams and bus, and where its orders, its schema registry and its Slack channel are. */
public record Resources(
        String stage,
        String etasTable,
        String tracksTable,
        String destinationsTable,
        String incidentsTable,
        String actionsTable,
        String lookupTable,
        String modelsTable,
        String ordersTable,
        String historyStream,
        String quarantineStream,
        String timelineStream,
        String backlogQueueUrl,
        String changesQueueUrl,
        String eventBus,
        Database database,
        String ordersTopic,
        Registry registry,
        Slack slack,
        Links links) {

    /** The topic of fixes, unless the stack is given another. */
    public static final String DEFAULT_TOPIC = "driver.location";

    /**
     * The ARNs and the URL are empty unless set; only refresh needs them. The table's name is a plain SQL identifier.
     *
     * @param url for JDBC, in place of the cluster's Data API
     * @param mapped whether the mapping's {@code deliveries} hold for the table
     */
    public record Database(
            String clusterArn, String secretArn, String name, String url, String deliveriesTable, boolean mapped) {
        public static final String URL_FORM =
                "a URL like jdbc:postgresql://HOST/DATABASE, jdbc:mysql://... or jdbc:mariadb://..., without a password";

        public static final String URL_PATTERN =
                "jdbc:(postgresql|mysql|mariadb)://(?i)(?!.*(password|pwd)\\w*=)[^\\s/@?]+(/[^\\s?@]*)?(\\?\\S*)?";
    }

    /**
     * The schema registry of Avro records. All are empty unless set.
     *
     * @param login {@code user:password}, in place of the secret. No message shows it.
     */
    public record Registry(String url, String secretArn, String login) {
        public static final String URL_PATTERN = "https?://[\\w.-]+(:\\d{1,5})?(/[\\w./~-]*)?";

        @Override
        public String toString() {
            return "Registry[" + url + "]";
        }
    }

    /** Of the tracking links. Without the page's address, which ends in a slash, events carry none. */
    public record Links(String table, String pageUrl, String secretArn) {}

    /** Both are empty unless set. Whoever knows the URL can post, so no message shows it. */
    public record Slack(String webhookUrl, String secretArn) {
        /** Plain HTTP is for a mock on this machine. */
        public static final String URL_PATTERN = "(https://[\\w.-]+|http://127\\.0\\.0\\.1)(:\\d{1,5})?/[\\w./~=&?-]*";

        @Override
        public String toString() {
            return "Slack[" + secretArn + "]";
        }
    }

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
                name.apply(Setting.INCIDENTS_TABLE, "incidents"),
                name.apply(Setting.ACTIONS_TABLE, "incident_actions"),
                name.apply(Setting.LOOKUP_TABLE, "stop_lookup"),
                name.apply(Setting.MODELS_TABLE, "models"),
                name.apply(Setting.ORDERS_TABLE, "orders"),
                name.apply(Setting.HISTORY_STREAM, "history"),
                name.apply(Setting.QUARANTINE_STREAM, "quarantine"),
                name.apply(Setting.TIMELINE_STREAM, "timeline"),
                variables.text(Setting.BACKLOG_QUEUE_URL),
                variables.text(Setting.CHANGES_QUEUE_URL),
                variables.text(Setting.EVENT_BUS).isEmpty()
                        ? "courier-eta-" + stage
                        : variables.matching(Setting.EVENT_BUS, "an event bus's name or ARN", "[\\w.:/-]{1,1600}"),
                new Database(
                        variables.matching(Setting.DB_CLUSTER_ARN, "an ARN", "(arn:.+)?"),
                        variables.matching(Setting.DB_SECRET_ARN, "an ARN", "(arn:.+)?"),
                        variables.text(Setting.DB_NAME),
                        variables.secret(Setting.DB_URL, Database.URL_FORM, "(" + Database.URL_PATTERN + ")?"),
                        variables.matching(
                                Setting.DELIVERIES_TABLE,
                                "a table or view, as name or schema.name",
                                "[A-Za-z_]\\w{0,62}(\\.[A-Za-z_]\\w{0,62})?"),
                        variables
                                .matching(Setting.DB_COLUMNS, "mapped or standard", "mapped|standard")
                                .equals("mapped")),
                variables.matching(Setting.ORDERS_TOPIC, "a Kafka topic's name", "[\\w.-]{0,249}"),
                new Registry(
                        variables.secret(
                                Setting.SCHEMA_REGISTRY_URL,
                                "an http:// or https:// address, without a password",
                                "(" + Registry.URL_PATTERN + ")?"),
                        variables.matching(Setting.SCHEMA_REGISTRY_SECRET_ARN, "an ARN", "(arn:.+)?"),
                        variables.secret(Setting.SCHEMA_REGISTRY_LOGIN, "user:password", "([^:]+:.*)?")),
                new Slack(
                        variables.secret(
                                Setting.SLACK_WEBHOOK_URL, "an https:// address", "(" + Slack.URL_PATTERN + ")?"),
                        variables.matching(Setting.SLACK_SECRET_ARN, "an ARN", "(arn:.+)?")),
                new Links(
                        name.apply(Setting.TRACKING_TABLE, "tracking"),
                        variables.matching(
                                Setting.TRACKING_URL,
                                "an https:// address that ends in a slash",
                                "(https://[^\\s?#]+/)?"),
                        variables.text(Setting.TRACKING_SECRET_ARN)));
    }
}
