/** The dispatchers' page, and the server for those who run it themselves. */
@NullMarked
package couriereta.board;

import org.jspecify.annotations.NullMarked;
