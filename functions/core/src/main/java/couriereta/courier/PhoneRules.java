package couriereta.courier;

import java.time.Duration;

/**
 * When a phone is taken to be at fault.
 *
 * @param clockOff a clock that is steadily further off than this is wrong
 * @param poorFixes so many in a row with poor accuracy mean that the phone is indoors
 * @param strayFixes so many in a row may be off a standstill without ending it
 * @param secondPhoneM phones that are closer together are not told apart
 * @param secondPhoneMemory a second phone that has been silent for longer has gone
 */
public record PhoneRules(
        Duration clockOff, int poorFixes, int strayFixes, double secondPhoneM, Duration secondPhoneMemory) {}
