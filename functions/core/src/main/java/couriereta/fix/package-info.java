/** GPS fixes as they arrive, and the rules that judge one fix by itself. */
@NullMarked
package couriereta.fix;

import org.jspecify.annotations.NullMarked;
