/** When the functions would have run on a recording, and the functions on stores in memory. */
@NullMarked
package couriereta.schedule;

import org.jspecify.annotations.NullMarked;
