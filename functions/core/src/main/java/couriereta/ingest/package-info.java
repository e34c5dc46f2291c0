/** The use case of a batch of fixes. */
@NullMarked
package couriereta.ingest;

import org.jspecify.annotations.NullMarked;
