/** Runs a file of events through the three handlers, on the local stack and a simulated clock. */
@NullMarked
package couriereta.replay;

import org.jspecify.annotations.NullMarked;
