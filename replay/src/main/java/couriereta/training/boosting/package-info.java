/** Trains the boosted trees. Only this package needs XGBoost and its native library. */
@NullMarked
package couriereta.training.boosting;

import org.jspecify.annotations.NullMarked;
