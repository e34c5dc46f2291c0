/** The use case that follows the orders database: it owns the routes and the end of a delivery. */
@NullMarked
package couriereta.refresh;

import org.jspecify.annotations.NullMarked;
