/** Throw-away stand-ins on the loopback interface for the AWS services that the functions call. */
@NullMarked
package couriereta.local;

import org.jspecify.annotations.NullMarked;
