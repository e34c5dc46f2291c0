package couriereta.infra;

import couriereta.estimate.RiskLevel;
import couriereta.notify.EventType;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.text.Labelled;
import java.util.Optional;

/**
 * Who gets the notifications.
 *
 * @param busArn the user's own bus, instead of one of the stage's
 * @param busEvents those that notify puts on the bus
 */
record NotificationTargets(
        Optional<String> busArn, EventChoice busEvents, Optional<Webhook> webhook, Optional<Slack> slack) {
    /** The secret is the value of the header. If {@code events} is all, it gets whatever is on the bus. */
    record Webhook(String url, String secretArn, String header, int perSecond, EventChoice events) {}

    /** {@code address} is the value of the setting, which is the URL or its secret. {@code level} is the least that is posted. */
    record Slack(Setting setting, String address, RiskLevel level) {
        static final EventChoice EVENTS = EventChoice.of(EventType.INCIDENT_OPENED, EventType.INCIDENT_WORSENED);
    }

    static NotificationTargets read(ContextValues context, Mode mode, Optional<String> region) {
        OwnArns arns = new OwnArns(context, region, mode.home().map(Arns.Home::account));
        NotificationTargets audience = new NotificationTargets(
                arns.read("eventBusArn", "events", "event-bus/[\\w./-]{1,256}", "event-bus/NAME"),
                EventChoice.read(context, "busEvents"),
                webhook(context, arns),
                slack(context, arns));
        audience.refuseSilence();
        return audience;
    }

    /** A target whose events never come would look just like a quiet day. */
    private void refuseSilence() {
        if (webhook.isPresent()) {
            EventChoice wanted = webhook.get().events();
            if (wanted.isNone() || busEvents.isNone()) {
                throw new InvalidContextException(
                        "With %s=none the webhook would get nothing. Name some events, or remove webhookUrl and webhookSecretArn."
                                .formatted(wanted.isNone() ? "webhookEvents" : "busEvents"));
            }
            if (!wanted.isAll()) {
                requireOnBus(wanted, "webhookEvents asks for");
            }
        }
        if (slack.isPresent()) {
            requireOnBus(Slack.EVENTS, "Slack needs");
        }
    }

    private void requireOnBus(EventChoice wanted, String whoWants) {
        EventChoice missing = wanted.without(busEvents);
        if (!missing.isNone()) {
            throw new InvalidContextException(
                    "%s %s, which busEvents keeps off the bus. Add that to busEvents.".formatted(whoWants, missing));
        }
    }

    private static Optional<Webhook> webhook(ContextValues context, OwnArns arns) {
        // EventBridge would fill in a * from the event.
        Optional<String> url = context.secret(
                "webhookUrl", "https://[\\w.-]+(:\\d{1,5})?([/?][\\w%.~/?:@&=+$,;!'()-]*)?", "an https:// address");
        Optional<String> secret = arns.secret("webhookSecretArn");
        String header = context.matching("webhookHeader", "[A-Za-z][\\w-]{0,63}", "a header's name, such as X-Api-Key")
                .orElse("Authorization");
        int perSecond = context.number("webhookPerSecond", 50, 1, 300);
        EventChoice events = EventChoice.read(context, "webhookEvents");
        if (url.isPresent() != secret.isPresent()) {
            throw new InvalidContextException(
                    "Set both webhookUrl and webhookSecretArn, or neither: EventBridge posts to no address without a secret.");
        }
        return url.map(address -> new Webhook(address, secret.orElseThrow(), header, perSecond, events));
    }

    private static Optional<Slack> slack(ContextValues context, OwnArns arns) {
        Optional<String> url =
                context.secret("slackWebhookUrl", "(?=https:)" + Resources.Slack.URL_PATTERN, "an https:// address");
        Optional<String> secret = arns.secret("slackWebhookSecretArn");
        RiskLevel level = Labelled.parse(
                RiskLevel.class,
                context.matching("slackLevel", "medium|high|critical", "medium, high or critical")
                        .orElse("medium"));
        if (url.isPresent() && secret.isPresent()) {
            throw new InvalidContextException("Set slackWebhookSecretArn or slackWebhookUrl, not both.");
        }
        return secret.map(arn -> new Slack(Setting.SLACK_SECRET_ARN, arn, level))
                .or(() -> url.map(address -> new Slack(Setting.SLACK_WEBHOOK_URL, address, level)));
    }

    /** Reads ARNs that must be in the stack's own region and account, as far as those are known. */
    private record OwnArns(ContextValues context, Optional<String> region, Optional<String> account) {
        Optional<String> secret(String key) {
            // Somebody who mixes up two keys has just typed the secret itself.
            context.secret(key, "arn:.*", "a secret's ARN, not its value");
            return read(key, "secretsmanager", Arns.SECRET, Arns.SECRET_EXAMPLE);
        }

        Optional<String> read(String key, String service, String resource, String example) {
            return context.matching(
                    key,
                    "arn:aws[a-z-]*:%s:%s:%s:%s"
                            .formatted(service, region.orElse("[a-z0-9-]+"), account.orElse("\\d{12}"), resource),
                    "an ARN in the stack's region and account, like arn:aws:%s:%s:ACCOUNT:%s"
                            .formatted(service, region.orElse("REGION"), example));
        }
    }
}
