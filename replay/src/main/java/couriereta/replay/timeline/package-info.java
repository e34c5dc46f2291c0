/** Reads the timeline: one delivery's story, and the on-time report. */
@NullMarked
package couriereta.replay.timeline;

import org.jspecify.annotations.NullMarked;
