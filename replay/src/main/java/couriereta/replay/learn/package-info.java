/** Trains the boosted trees. Only this package needs XGBoost and its native library. */
@NullMarked
package couriereta.replay.learn;

import org.jspecify.annotations.NullMarked;
