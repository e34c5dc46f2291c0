package couriereta.notify;

import couriereta.text.Labelled;

/** What a notification is about. The notifications of one change come in this order. */
public enum EventType implements Labelled {
    REASSIGNED,
    SIGNAL_CHANGED,
    ETA_CHANGED,
    APPROACHING,
    ARRIVED,
    DEPARTED,
    RISK_CHANGED,
    FINISHED;

    /** As CloudEvents and EventBridge name it. */
    public String qualifiedName() {
        return "courier-eta." + label();
    }
}
