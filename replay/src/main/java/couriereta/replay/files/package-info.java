/** Reads the files that users bring: recorded events and deliveries. Needs no running service. */
@NullMarked
package couriereta.replay.files;

import org.jspecify.annotations.NullMarked;
