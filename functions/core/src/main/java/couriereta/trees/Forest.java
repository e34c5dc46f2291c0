package couriereta.trees;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Trees whose answers add up. They are laid out in arrays and walked a level at a time without a branch, since a processor
 * cannot foresee which way a split goes.
 */
public final class Forest {
    private final float base;
    private final List<Tree> trees;
    private final int depth;

    // By node. The roots come first.
    private final int[] roots;
    private final int[] inputOf;
    private final float[] thresholdOrValue;

    /** Two for each node: above, and below. A leaf leads to itself. */
    private final int[] next;

    public Forest(float base, List<Tree> trees) {
        this.base = base;
        this.trees = List.copyOf(trees);
        List<Tree> nodes = new ArrayList<>(trees);
        int levels = 0;
        for (int start = 0; start < nodes.size(); levels++) {
            for (int end = nodes.size(); start < end; start++) {
                if (nodes.get(start) instanceof Tree.Split split) {
                    nodes.addAll(List.of(split.above(), split.below()));
                }
            }
        }
        depth = levels - 1;
        roots = IntStream.range(0, trees.size()).toArray();
        inputOf = new int[nodes.size()];
        thresholdOrValue = new float[nodes.size()];
        next = new int[2 * nodes.size()];
        int child = trees.size();
        for (int node = 0; node < nodes.size(); node++) {
            if (nodes.get(node) instanceof Tree.Split split) {
                inputOf[node] = split.input();
                thresholdOrValue[node] = split.threshold();
                next[2 * node] = child++;
                next[2 * node + 1] = child++;
            } else {
                thresholdOrValue[node] = ((Tree.Leaf) nodes.get(node)).value();
                next[2 * node] = node;
                next[2 * node + 1] = node;
            }
        }
    }

    public float base() {
        return base;
    }

    public List<Tree> trees() {
        return trees;
    }

    public float predict(float[] inputs) {
        float sum = base;
        for (int leaf : leavesFor(inputs)) {
            sum += thresholdOrValue[leaf];
        }
        return sum;
    }

    /** Each tree's own answer. */
    public float[] answers(float[] inputs) {
        int[] leaves = leavesFor(inputs);
        float[] answers = new float[leaves.length];
        for (int tree = 0; tree < leaves.length; tree++) {
            answers[tree] = thresholdOrValue[leaves[tree]];
        }
        return answers;
    }

    private int[] leavesFor(float[] inputs) {
        int[] reached = roots.clone();
        for (int level = 0; level < depth; level++) {
            for (int tree = 0; tree < reached.length; tree++) {
                int node = reached[tree];
                // The sign says whether the input is below. Adding zero takes it off a negative zero.
                int below = Float.floatToRawIntBits(inputs[inputOf[node]] - thresholdOrValue[node] + 0f) >>> 31;
                reached[tree] = next[2 * node + below];
            }
        }
        return reached;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Forest forest && Float.compare(base, forest.base) == 0 && trees.equals(forest.trees);
    }

    @Override
    public int hashCode() {
        return Objects.hash(base, trees);
    }
}
