/** The use case behind the ingest function: readings in; tracks, rows, history and quarantine out. */
@NullMarked
package couriereta.pipeline;

import org.jspecify.annotations.NullMarked;
