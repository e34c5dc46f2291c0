package couriereta.trees;

/** A regression tree. It computes in floats, as XGBoost does, so that a value on a threshold goes the same way. */
public sealed interface Tree {
    record Leaf(float value) implements Tree {}

    /** An input that is at the threshold goes {@code above}. */
    record Split(int input, float threshold, Tree below, Tree above) implements Tree {}
}
