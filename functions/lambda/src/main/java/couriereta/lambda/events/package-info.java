/** Notifications as others get them: CloudEvents on a bus, and lines in Slack. */
@NullMarked
package couriereta.lambda.events;

import org.jspecify.annotations.NullMarked;
