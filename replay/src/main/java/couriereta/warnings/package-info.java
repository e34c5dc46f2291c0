/** Incidents in hindsight: which stops were part of each, and what they were worth to dispatchers. */
@NullMarked
package couriereta.warnings;

import org.jspecify.annotations.NullMarked;
