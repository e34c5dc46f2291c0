/** Stores in memory and a clock set by hand, for replay and for tests. The stores pass the same contract test as DynamoDB's. */
@NullMarked
package couriereta.memory;

import org.jspecify.annotations.NullMarked;
