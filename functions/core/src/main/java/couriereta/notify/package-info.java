/** What is news in a change of a row, and why a delivery is late. */
@NullMarked
package couriereta.notify;

import org.jspecify.annotations.NullMarked;
