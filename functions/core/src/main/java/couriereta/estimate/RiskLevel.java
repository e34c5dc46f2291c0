package couriereta.estimate;

import couriereta.text.Labelled;

/** From best to worst: green, yellow, orange, red. */
public enum RiskLevel implements Labelled {
    OK,
    MEDIUM,
    HIGH,
    CRITICAL;

    public RiskLevel atLeast(RiskLevel other) {
        return compareTo(other) < 0 ? other : this;
    }
}
