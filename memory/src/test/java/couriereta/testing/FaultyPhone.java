package couriereta.testing;

import couriereta.fix.Fix;
import couriereta.route.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A courier whose state has every optional part. The stored sample of format 3 is this story's end. */
public final class FaultyPhone {
    public static final String KEY = "3f2b8c1e-5d4a-4e7b-9a60-0c1d2e3f4a5b";
    public static final String COURIER = KEY.toUpperCase(Locale.ROOT);
    public static final Delivery STOP = Samples.stop("d", Samples.DOOR, 3600, COURIER, 1);

    private FaultyPhone() {}

    /** Two phones, both two minutes slow and stuck at speed 0, and at last a vague fix that was held up. */
    public static Pipeline pipeline() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refresh(0, STOP);
        List<Fix> batch = new ArrayList<>();
        for (int second = 0; second <= 120; second += 5) {
            batch.add(fix(pipeline, second, 120, second % 10 == 0 ? 5 * second : -9000, 5));
        }
        batch.add(fix(pipeline, 125, 140, 600, 300));
        pipeline.send(batch.toArray(Fix[]::new));
        return pipeline;
    }

    private static Fix fix(Pipeline pipeline, int received, int delay, double metres, double accuracyM) {
        return new Fix(
                pipeline.nextReceipt(received),
                Samples.SCHEMA,
                COURIER,
                "d",
                Samples.at(received - delay),
                Samples.northOfStart(metres),
                0.0,
                null,
                accuracyM,
                null);
    }
}
