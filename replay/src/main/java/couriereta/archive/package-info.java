/** Finds the history and the timeline of a replay or a stage, in a folder or on S3. */
@NullMarked
package couriereta.archive;

import org.jspecify.annotations.NullMarked;
