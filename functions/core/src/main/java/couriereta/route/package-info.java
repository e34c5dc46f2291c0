/** A courier's stops: where they come from, the order in which they will be made, and the visits to them. */
@NullMarked
package couriereta.route;

import org.jspecify.annotations.NullMarked;
