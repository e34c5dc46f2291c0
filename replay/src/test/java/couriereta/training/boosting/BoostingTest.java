package couriereta.training.boosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.Calibration;
import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.TrainingRange;
import couriereta.lambda.CalibrationFile;
import couriereta.settings.Settings;
import couriereta.trees.Forest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoostingTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.5, 0.9})
    void treesWalkedFromTheFileGiveXgboostsOwnAnswers(double quantile, @TempDir Path folder)
            throws XGBoostError, IOException {
        Booster booster = Boosting.train(examples(3000), quantile, 60, () -> {});
        List<Example> unseen = examples(2000);

        Forest forest = throughAFile(Boosting.export(booster).forest(), folder.resolve("model.json"));

        float[][] own = booster.predict(Boosting.matrixOf(unseen));
        for (int at = 0; at < unseen.size(); at++) {
            assertThat(forest.predict(unseen.get(at).inputs())).isCloseTo(own[at][0], within(1e-5f));
        }
        assertThat(Stream.of(own).map(answer -> answer[0]).distinct().count()).isGreaterThan(100);
    }

    @Test
    void trainerFindsWhatMattersAndARangeThatHoldsFourInFive() {
        List<Example> examples = examples(6000);

        LearnedModel model = Trainer.sizedOn(examples.subList(0, 4800), examples.subList(4800, 6000), "Sizing")
                .train(
                        examples,
                        Settings.from(Map.of()).eta(),
                        LearnedModel.Recipe.current(false, false),
                        Instant.EPOCH,
                        "Training");

        long inside = examples(1000).stream()
                .filter(example -> example.target() >= model.earliest().predict(example.inputs())
                        && example.target() <= model.latest().predict(example.inputs()))
                .count();
        assertThat(inside).isBetween(750L, 850L);
        assertThat(Collections.max(model.importance().entrySet(), Map.Entry.comparingByValue())
                        .getKey())
                .isEqualTo(Input.HOUR);
    }

    /** Two deliveries each took 1 to 100 minutes, so the middle is 50. A hundred more are only known to have taken at least so long. */
    @ParameterizedTest
    @CsvSource({"1, 50", "200, 75"})
    void lowerBoundRaisesAnAnswerButNeverLowersIt(float bound, float expected) {
        float[] inputs = new float[Input.values().length];
        List<Example> examples = IntStream.range(0, 300)
                .mapToObj(at -> new Example(at, inputs, 0, at < 200 ? 1 + at % 100 : bound, at >= 200))
                .toList();

        float answer = Boosting.fit(examples, 0.5, 400, () -> {}).forest().predict(inputs);

        assertThat(answer).isCloseTo(LearnedModel.targetOf(expected, 0), within(0.05f));
    }

    private static Forest throughAFile(Forest forest, Path file) throws IOException {
        LearnedModel model = new LearnedModel(
                LearnedModel.Recipe.current(false, false),
                1.4,
                Duration.ZERO,
                Instant.EPOCH,
                TrainingRange.in(List.of()),
                forest,
                forest,
                forest,
                Map.of());
        Files.writeString(file, CalibrationFile.toJson(Calibration.of(null, Map.of(), ZoneOffset.UTC, model), ""));
        return CalibrationFile.read(file).model().likely();
    }

    /** The inputs have few values, so that many lie exactly on a threshold. Later hours are slower. */
    private List<Example> examples(int count) {
        return IntStream.range(0, count)
                .mapToObj(delivery -> {
                    float[] inputs = new float[Input.values().length];
                    for (int at = 0; at < inputs.length; at++) {
                        inputs[at] = random.nextInt(24) * 0.7f;
                    }
                    double minutes = (inputs[Input.CHOICE_MINUTES.place()] + 2)
                            * (2 + inputs[Input.HOUR.place()] / 4)
                            * Math.exp(random.nextGaussian() / 5);
                    return new Example(
                            delivery, inputs, inputs[Input.CHOICE_MINUTES.place()], (float) minutes - 2, false);
                })
                .toList();
    }
}
