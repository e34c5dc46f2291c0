/** What watch counts of the whole fleet each minute, so that the board need not read all of it. */
@NullMarked
package couriereta.summary;

import org.jspecify.annotations.NullMarked;
