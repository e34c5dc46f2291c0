/** What a dispatcher could do about a late stop, and what that would do to the others. */
@NullMarked
package couriereta.rescue;

import org.jspecify.annotations.NullMarked;
