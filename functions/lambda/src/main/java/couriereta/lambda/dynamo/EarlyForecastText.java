package couriereta.lambda.dynamo;

import couriereta.estimate.EarlyForecast;

/** An {@link EarlyForecast} as one attribute of a row. */
final class EarlyForecastText {
    private static final int FIELDS = 4;

    private EarlyForecastText() {}

    static String of(EarlyForecast early) {
        return early.arrival().likely().getEpochSecond() + "," + early.secondsBefore() + "," + early.secondsAfter()
                + "," + early.attempt();
    }

    static EarlyForecast read(String text) {
        String[] fields = text.split(",", -1);
        if (fields.length < FIELDS) {
            throw new IllegalArgumentException("the early forecast has " + fields.length + " fields");
        }
        return EarlyForecast.of(
                RangeCheck.time(Math.multiplyExact(Long.parseLong(fields[0]), 1000)),
                Integer.parseInt(fields[1]),
                Integer.parseInt(fields[2]),
                Integer.parseInt(fields[3]));
    }
}
