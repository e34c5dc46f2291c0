/** The commands that look after a deployed stage: doctor, redrive and erase. */
@NullMarked
package couriereta.cli.operate;

import org.jspecify.annotations.NullMarked;
