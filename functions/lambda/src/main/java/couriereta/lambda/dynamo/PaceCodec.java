package couriereta.lambda.dynamo;

import couriereta.estimate.Pace;
import couriereta.estimate.SensorFaults;
import couriereta.geo.Position;
import java.util.Arrays;
import java.util.List;

/** A pace as the numbers that states and rows store. A new number goes at the end, with a default for old items. */
public final class PaceCodec {
    private static final List<SensorFaults.Speedometer> SPEEDOMETERS =
            List.of(SensorFaults.Speedometer.WORKING, SensorFaults.Speedometer.AT_ZERO, SensorFaults.Speedometer.STUCK);

    private PaceCodec() {}

    static double[] encode(Pace pace) {
        SensorFaults sensorFaults = pace.sensorFaults();
        double[] numbers = {
            pace.cruiseKmh(),
            pace.recentKmh(),
            pace.unevenness(),
            pace.wake().lat(),
            pace.wake().lon(),
            pace.anchor().lat(),
            pace.anchor().lon(),
            pace.stillMinutes(),
            pace.underWay().kmh(),
            pace.underWay().minutes(),
            sensorFaults.strays(),
            SPEEDOMETERS.indexOf(sensorFaults.speedometer())
        };
        return sensorFaults.equals(SensorFaults.NONE) ? Arrays.copyOf(numbers, 10) : numbers;
    }

    public static Pace decode(List<Double> stored) {
        double[] numbers = new double[stored.size()];
        Arrays.setAll(numbers, at -> RangeCheck.number(stored.get(at)));
        return new Pace(
                numbers[0],
                numbers[1],
                numbers[2],
                new Position(numbers[3], numbers[4]),
                new Position(numbers[5], numbers[6]),
                numbers[7],
                numbers.length > 8 ? new Pace.UnderWay(numbers[8], numbers[9]) : Pace.UnderWay.UNKNOWN,
                numbers.length > 10
                        ? new SensorFaults((int) numbers[10], SPEEDOMETERS.get((int) numbers[11]))
                        : SensorFaults.NONE);
    }
}
