/** Tells from a sample whether a fleet's own events and deliveries would give ETAs, and what to change if not. */
@NullMarked
package couriereta.check;

import org.jspecify.annotations.NullMarked;
