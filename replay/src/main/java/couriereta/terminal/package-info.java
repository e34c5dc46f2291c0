/** What all commands share on the terminal. */
@NullMarked
package couriereta.terminal;

import org.jspecify.annotations.NullMarked;
