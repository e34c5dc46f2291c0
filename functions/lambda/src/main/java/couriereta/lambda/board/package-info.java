/** The dispatch board's API, whatever serves it. It only reads. */
@NullMarked
package couriereta.lambda.board;

import org.jspecify.annotations.NullMarked;
