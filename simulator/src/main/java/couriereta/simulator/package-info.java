/**
 * A seeded fleet of couriers in Madrid. It knows what it did to each fix, so its counts are a truth to hold the
 * pipeline against. It uses none of the pipeline's rules.
 */
@NullMarked
package couriereta.simulator;

import org.jspecify.annotations.NullMarked;
