package couriereta.infra;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.services.events.IEventBus;
import software.amazon.awscdk.services.events.IRule;

/** A rule that takes notifications from the bus to one target: webhook or slack. */
record BusRule(String target, IEventBus bus, IRule rule) {

    /**
     * What EventBridge files its metrics under. The name is cut from the ARN, {@code …:rule/[BUS/]NAME}, because a
     * reference to a rule on any bus but the default one gives {@code BUS|NAME}.
     */
    Map<String, String> dimensions() {
        List<String> arn = Fn.split("/", rule.getRuleArn());
        return bus.getEventBusName().equals("default")
                ? Map.of("RuleName", Fn.select(1, arn))
                : Map.of("EventBusName", bus.getEventBusName(), "RuleName", Fn.select(2, arn));
    }
}
