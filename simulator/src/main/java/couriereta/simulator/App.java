package couriereta.simulator;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;

/** The two apps that send fixes, each with its own field names and units. */
enum App {
    OWN("lat", "lon", "delivery_id", "speed_kmh", "heading", "accuracy_m"),
    PARTNER("latitude", "longitude", "shipment_id", "speed_ms", "course_degrees", "precision");

    final String lat;
    final String lon;
    final String delivery;
    final String speed;
    final String heading;
    final String accuracy;

    App(String lat, String lon, String delivery, String speed, String heading, String accuracy) {
        this.lat = lat;
        this.lon = lon;
        this.delivery = delivery;
        this.speed = speed;
        this.heading = heading;
        this.accuracy = accuracy;
    }

    ObjectNode newFix(String driverId) {
        ObjectNode fix = JsonNodeFactory.instance.objectNode();
        if (this == PARTNER) {
            fix.put("_schema", "v2");
        }
        return fix.put("driver_id", driverId);
    }

    ObjectNode putTime(ObjectNode fix, Instant time) {
        return this == PARTNER ? fix.put("timestamp", time.toEpochMilli()) : fix.put("timestamp", time.toString());
    }

    ObjectNode putPosition(ObjectNode fix, Point position) {
        return fix.put(lat, position.lat()).put(lon, position.lon());
    }

    ObjectNode putSpeed(ObjectNode fix, double speedKmh) {
        return fix.put(speed, Math.round((this == PARTNER ? speedKmh / 3.6 : speedKmh) * 10) / 10.0);
    }
}
