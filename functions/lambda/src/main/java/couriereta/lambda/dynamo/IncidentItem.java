package couriereta.lambda.dynamo;

import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.incident.Incident;
import couriereta.text.Labelled;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item of the table {@code incidents}. */
public final class IncidentItem {
    static final String ID = "incident_id";

    /** Watch renews it every minute, and removes it when it is over. */
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    /** By the number that conditions compare. */
    private static final String RANK = "highest";

    private IncidentItem() {}

    static Item of(Incident incident) {
        return Item.empty()
                .with(ID, incident.id())
                .with("subject", incident.subject())
                .with("driver_id", incident.courierId())
                .with("zone", incident.zone())
                .withLabel("risk_level", incident.level())
                .with(RANK, ProgressCodec.LEVELS.indexOf(incident.highest()))
                .withLabel("cause", incident.cause())
                .with(
                        "deliveries",
                        AttributeValue.fromL(incident.deliveries().stream()
                                .map(AttributeValue::fromS)
                                .toList()))
                .with("minutes_over_sla", incident.minutesOver())
                .with("opened_at", EtaItem.iso(incident.openedAt()))
                .with("updated_at", EtaItem.iso(incident.updatedAt()))
                .with(Table.TTL, incident.updatedAt().plus(KEPT_FOR).getEpochSecond());
    }

    static Incident read(Item item) {
        return new Incident(
                item.text(ID),
                item.text("subject"),
                item.textOrNull("driver_id"),
                item.text("zone"),
                Labelled.parse(RiskLevel.class, item.text("risk_level")),
                ProgressCodec.LEVELS.get((int) item.whole(RANK)),
                Labelled.parse(RiskCause.class, item.text("cause")),
                item.texts("deliveries"),
                item.decimal("minutes_over_sla"),
                item.isoTime("opened_at"),
                item.isoTime("updated_at"));
    }

    /** {@link Incident#mayReplace} in DynamoDB's words. */
    static TableCalls.Conditional write(Incident incident) {
        Item item = of(incident);
        return new TableCalls.Conditional(
                item,
                "attribute_not_exists(updated_at) OR updated_at <= :updated AND highest <= :highest",
                Item.empty().with(":updated", item.text("updated_at")).with(":highest", item.whole(RANK)));
    }

    /** The attributes that its events carry. */
    public static Map<String, Object> published(Incident incident) {
        Map<String, Object> attributes = FlatItem.plain(of(incident).attributes());
        List.of("subject", RANK, Table.TTL).forEach(attributes::remove);
        return attributes;
    }
}
