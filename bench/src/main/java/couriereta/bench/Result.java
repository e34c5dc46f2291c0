package couriereta.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** What a benchmark found: first the figures that have an aim, then the rest. */
final class Result {
    final ObjectNode details = Bench.object();

    private final ObjectNode judged = Bench.object();
    private final ObjectNode aims = Bench.object();
    private final List<String> missed = new ArrayList<>();

    Result atMost(String name, double value, double limit) {
        return judge(name, value, "at most ", limit, value <= limit);
    }

    Result atLeast(String name, double value, double limit) {
        return judge(name, value, "at least ", limit, value >= limit);
    }

    private Result judge(String name, double value, String relation, double limit, boolean met) {
        judged.put(name, Bench.round(value));
        aims.put(name, relation + Numbers.brief(limit));
        if (!met) {
            missed.add(name);
        }
        return this;
    }

    boolean isMet() {
        return missed.isEmpty();
    }

    ObjectNode toJson(String benchmark) {
        ObjectNode json = Bench.object().put("name", benchmark);
        json.setAll(judged);
        missed.forEach(json.put("met", isMet()).putArray("missed")::add);
        json.set("aims", aims);
        return json.setAll(details);
    }
}
