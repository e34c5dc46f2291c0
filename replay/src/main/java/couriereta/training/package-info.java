/** Scores the estimators on completed deliveries, and learns a calibration from them. */
@NullMarked
package couriereta.training;

import org.jspecify.annotations.NullMarked;
