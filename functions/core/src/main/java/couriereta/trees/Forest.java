package couriereta.trees;

import java.util.List;

/** Trees whose answers add up. */
public record Forest(float base, List<Tree> trees) {
    public Forest {
        trees = List.copyOf(trees);
    }

    public float predict(float[] inputs) {
        float sum = base;
        for (Tree tree : trees) {
            sum += tree.predict(inputs);
        }
        return sum;
    }
}
