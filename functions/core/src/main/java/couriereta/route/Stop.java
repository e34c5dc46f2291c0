package couriereta.route;

/** A delivery, and its courier's visit to it so far. */
public record Stop(Delivery delivery, Visit visit) {}
