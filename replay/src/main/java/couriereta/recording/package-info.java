/** Reads the files that users bring: recorded events and deliveries. Needs no running service. */
@NullMarked
package couriereta.recording;

import org.jspecify.annotations.NullMarked;
