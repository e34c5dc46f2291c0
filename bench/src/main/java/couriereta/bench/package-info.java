/** The benchmarks behind docs/reference/performance.md. */
@NullMarked
package couriereta.bench;

import org.jspecify.annotations.NullMarked;
