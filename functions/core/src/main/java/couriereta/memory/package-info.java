/** The stores in memory, for replay and for tests. They pass the same contract test as DynamoDB's. */
@NullMarked
package couriereta.memory;

import org.jspecify.annotations.NullMarked;
