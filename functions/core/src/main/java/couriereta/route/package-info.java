/** Active deliveries, and their way from the orders database to the destinations cache. */
@NullMarked
package couriereta.route;

import org.jspecify.annotations.NullMarked;
