/** Reads the timeline: one delivery's story, and the on-time report. */
@NullMarked
package couriereta.reports;

import org.jspecify.annotations.NullMarked;
