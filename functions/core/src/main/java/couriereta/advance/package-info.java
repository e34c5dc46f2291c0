/** Takes couriers forward and stores what comes of it. Ingest and watch both go through it. */
@NullMarked
package couriereta.advance;

import org.jspecify.annotations.NullMarked;
