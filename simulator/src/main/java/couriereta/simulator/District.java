package couriereta.simulator;

import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** A district of Madrid, drawn roughly: a centre, and the bearing of a grid of streets. */
record District(String name, Point centre, double gridDegrees) {
    static final double REACH_M = 1_300;

    static final List<District> ALL = List.of(
            new District("Centro", Point.at(40.4170, -3.7040), 20),
            new District("Salamanca", Point.at(40.4300, -3.6780), 4),
            new District("Chamberí", Point.at(40.4360, -3.7040), 3),
            new District("Retiro", Point.at(40.4080, -3.6730), 12),
            new District("Arganzuela", Point.at(40.3990, -3.6960), 80),
            new District("Chamartín", Point.at(40.4580, -3.6770), 8),
            new District("Tetuán", Point.at(40.4600, -3.7000), 15),
            new District("Carabanchel", Point.at(40.3850, -3.7300), 50),
            new District("Usera", Point.at(40.3800, -3.7040), 85),
            new District("Puente de Vallecas", Point.at(40.3900, -3.6600), 30),
            new District("Latina", Point.at(40.4030, -3.7420), 60),
            new District("Ciudad Lineal", Point.at(40.4400, -3.6480), 65));

    static District nearest(Point point) {
        return ALL.stream()
                .min(Comparator.comparingDouble(district -> district.centre.metresTo(point)))
                .orElseThrow();
    }

    /** The middle of a patch that lies within the district's reach. A door near the edge may belong to a neighbour. */
    Point anyPatchCentre(double radiusM, RandomGenerator random) {
        return centre.anyWithin(REACH_M - radiusM, random);
    }
}
