package couriereta.pipeline;

import couriereta.courier.CourierStore;
import couriereta.estimate.EtaStore;
import couriereta.estimate.ParkingStore;
import couriereta.route.DestinationStore;

/** The pipeline's state. */
public record Stores(CourierStore tracks, ParkingStore parking, EtaStore etas, DestinationStore destinations) {}
