/** From where a courier is to when a delivery arrives, and whether that is too late. */
@NullMarked
package couriereta.estimate;

import org.jspecify.annotations.NullMarked;
