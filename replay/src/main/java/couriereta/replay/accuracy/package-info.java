/** Scores the estimators on completed deliveries, and learns a calibration from them. */
@NullMarked
package couriereta.replay.accuracy;

import org.jspecify.annotations.NullMarked;
