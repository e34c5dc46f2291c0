package couriereta.infra;

import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.text.Labelled;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that the user chose, validated. docs/reference/context.md lists the context keys.
 *
 * @param region empty if nothing names it, which only the construct can do with
 * @param provisioned whether the tables have auto-scaled capacity instead of being billed by request
 * @param lakeFormation whether Lake Formation governs the account's Glue catalog
 */
record Deployment(
        Mode mode,
        Optional<String> region,
        FunctionSettings settings,
        Topic topic,
        Preset preset,
        int batchWindowSeconds,
        boolean provisioned,
        int retentionDays,
        boolean lakeFormation,
        Paging paging,
        NotificationTargets audience,
        Optional<BoardChoice> board,
        Optional<TrackingChoice> tracking,
        Polling polling,
        Governance governance) {

    private static final String DEFAULT_REGION = "eu-west-1";

    /** A longer window would keep the 30 s delay alarm ringing. */
    private static final int LONGEST_WINDOW_SECONDS = 25;

    static final int LARGEST_THRESHOLD = 100_000_000;

    /** The partitions and replicas matter only if the stack creates it. */
    record Topic(String name, boolean create, int partitions, int replicas) {
        static Optional<String> name(ContextValues context, String key) {
            return context.matching(
                    key,
                    "[\\w-][\\w.-]{1,248}",
                    "a topic's name that Lambda takes: 2 to 249 letters, digits, dots, _ and -, with no dot first");
        }
    }

    /** Whom the alarms reach, and the counts at which they ring. An alarm without a count follows the size of the fleet. */
    record Paging(
            Optional<String> topicArn,
            Optional<String> email,
            Optional<Integer> atRisk,
            Optional<Integer> critical,
            Optional<Integer> incidents,
            int lagRecords,
            int rejectedPercent,
            int driftPercent) {}

    static Deployment read(Map<String, ?> values) {
        ContextValues context = new ContextValues(values);
        Mode mode = Mode.read(context);
        String stage = context.text("stage").orElse(mode instanceof Mode.Sandbox ? "sandbox" : "prod");
        Optional<String> region = region(context, mode);
        Preset preset = Labelled.parse(
                Preset.class,
                context.matching("preset", "standard|fresh", "standard or fresh")
                        .orElse("standard"));
        Deployment deployment = new Deployment(
                mode,
                region,
                FunctionSettings.read(context, mode, stage, preset),
                topic(context, mode),
                preset,
                context.number("batchWindowSeconds", preset.windowSeconds, 1, LONGEST_WINDOW_SECONDS),
                context.matching("capacity", "on-demand|provisioned", "on-demand or provisioned")
                        .equals(Optional.of("provisioned")),
                context.number("retentionDays", 90, 1, 3650),
                context.flag("lakeFormation", false),
                paging(context),
                NotificationTargets.read(context, mode, region),
                BoardChoice.read(context),
                TrackingChoice.read(context),
                Polling.read(context),
                Governance.read(context));
        context.refuseUnknownKeys();
        if (mode instanceof Mode.Sandbox) {
            context.matching(
                    Setting.DELIVERIES_TABLE.variable(), "\\w+", "without a schema, as the sandbox creates it");
        } else if (!context.has(Setting.TIME_ZONE.variable())) {
            throw ContextValues.missing(
                    Setting.TIME_ZONE.variable(),
                    "the zone of your times that have no offset, such as Europe/Madrid or UTC (in the construct: settings)");
        }
        return deployment;
    }

    private static Optional<String> region(ContextValues context, Mode mode) {
        if (mode.home().isPresent()) {
            Arns.Home home = mode.home().get();
            context.matching("region", home.region(), "that of %s, %s".formatted(home.key(), home.region()));
            return Optional.of(home.region());
        }
        return context.matching("region", "[a-z]{2}(-[a-z]+)+-\\d", "a region like eu-west-1")
                .or(() -> mode instanceof Mode.Sandbox ? Optional.of(DEFAULT_REGION) : Optional.empty());
    }

    private static Topic topic(ContextValues context, Mode mode) {
        String name = Topic.name(context, "topic").orElse(Resources.DEFAULT_TOPIC);
        int partitions = context.number("partitions", 6, 1, 1000);
        return mode instanceof Mode.Sandbox
                ? new Topic(name, true, partitions, SandboxKafka.BROKERS)
                : new Topic(name, context.flag("createTopic", false), partitions, context.number("replicas", 3, 1, 9));
    }

    private static Paging paging(ContextValues context) {
        return new Paging(
                context.matching(
                        "alarmTopicArn",
                        "arn:aws[a-z-]*:sns:[a-z0-9-]+:\\d{12}:[\\w-]{1,256}",
                        "a standard topic's ARN, like arn:aws:sns:REGION:ACCOUNT:NAME"),
                context.matching("alarmEmail", "[^@\\s,;]+@[^@\\s,;]+\\.[^@\\s,;]+", "one e-mail address"),
                context.number("atRiskAlarm", 1, LARGEST_THRESHOLD),
                context.number("criticalAlarm", 1, LARGEST_THRESHOLD),
                context.number("incidentsAlarm", 1, LARGEST_THRESHOLD),
                context.number("lagAlarm", 30_000, 1, LARGEST_THRESHOLD),
                context.number("rejectedPercentAlarm", 15, 1, 100),
                context.number("driftAlarm", 50, 21, 100));
    }

    Resources resources() {
        return settings.resources();
    }

    /** Of the stack, and the start of every other name, so that stages can share an account. */
    String name() {
        return "courier-eta-" + resources().stage();
    }

    String name(String part) {
        return name() + "-" + part;
    }

    /** Whether deleting the stack deletes its data. */
    boolean disposable() {
        return mode instanceof Mode.Sandbox;
    }
}
