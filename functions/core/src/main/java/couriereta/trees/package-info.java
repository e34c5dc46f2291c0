/** Boosted trees as the functions use them: walked, never trained. */
@NullMarked
package couriereta.trees;

import org.jspecify.annotations.NullMarked;
