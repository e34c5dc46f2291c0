package couriereta.trees;

/** A regression tree. It computes in floats, as XGBoost does, so that a value on a threshold goes the same way. */
public sealed interface Tree {
    default float predict(float[] inputs) {
        Tree node = this;
        while (node instanceof Split split) {
            node = inputs[split.input()] < split.threshold() ? split.below() : split.above();
        }
        return ((Leaf) node).value();
    }

    record Leaf(float value) implements Tree {}

    /** An input that is at the threshold goes {@code above}. */
    record Split(int input, float threshold, Tree below, Tree above) implements Tree {}
}
