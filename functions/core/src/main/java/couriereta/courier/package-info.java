/** What is remembered of each courier, and the rules that need it: jumps, the circuit breaker and resends. */
@NullMarked
package couriereta.courier;

import org.jspecify.annotations.NullMarked;
