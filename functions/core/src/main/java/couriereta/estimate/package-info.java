/** From where a courier is to when each stop is reached, whether that is too late, and the row that says so. */
@NullMarked
package couriereta.estimate;

import org.jspecify.annotations.NullMarked;
