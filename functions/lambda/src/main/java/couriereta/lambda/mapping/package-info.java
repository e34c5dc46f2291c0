/** Where a payload keeps a fix's values: the built-in schemas, the shipped mappings and a user's own. */
@NullMarked
package couriereta.lambda.mapping;

import org.jspecify.annotations.NullMarked;
