/** All that reads what releases 0.1.0 and 0.2.0 stored in a form that is no longer written. It turns that into today's values. */
@NullMarked
package couriereta.lambda.legacy;

import org.jspecify.annotations.NullMarked;
