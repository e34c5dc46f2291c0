/** Puts a model where a stage's or a pilot's functions pick it up, and takes it back. */
@NullMarked
package couriereta.training.publish;

import org.jspecify.annotations.NullMarked;
