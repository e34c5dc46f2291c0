/** The use case that advances couriers without fixes, and counts the fleet. */
@NullMarked
package couriereta.watch;

import org.jspecify.annotations.NullMarked;
