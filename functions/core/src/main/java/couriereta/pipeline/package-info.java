/** {@link couriereta.pipeline.Advance}, which decides what every row says, and the three use cases around it. */
@NullMarked
package couriereta.pipeline;

import org.jspecify.annotations.NullMarked;
