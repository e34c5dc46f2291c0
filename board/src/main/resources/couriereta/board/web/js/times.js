// How times of day are written: in the stop's own time zone if it has one, else in the browser's.

const HALF_A_DAY_MS = 12 * 3600_000;
const HOUR_AND_MINUTE = { hour: '2-digit', minute: '2-digit' };

const wallClock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'long' });
const formats = new Map(); // by time zone; making one is slow

function formatsIn(timeZone) {
  if (!formats.has(timeZone)) {
    const format = (options) => new Intl.DateTimeFormat('en-GB', { ...options, timeZone });
    try {
      formats.set(timeZone, {
        timeOfDay: format(HOUR_AND_MINUTE),
        named: format({ ...HOUR_AND_MINUTE, timeZoneName: 'short' }),
        dayOfYear: format({ day: 'numeric', month: 'short' }),
      });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      // A zone that this browser does not know. Its own serves, and is named so that it is not taken for the stop's.
      formats.set(timeZone, { ...formatsIn(undefined), standIn: true });
    }
  }
  return formats.get(timeZone);
}

export const clock = (now) => wallClock.format(now);

/** "14:05", with the date when the hour alone could mislead. */
export function time(instant, now, timeZone) {
  const date = new Date(instant);
  const { timeOfDay, dayOfYear } = formatsIn(timeZone);
  const day = Math.abs(date - now) > HALF_A_DAY_MS ? `${dayOfYear.format(date)} ` : '';
  return day + timeOfDay.format(date);
}

/** Such as "CET", for a zone whose clocks differ from the one in the header. */
export function zoneName(instant, timeZone) {
  if (!timeZone) return '';
  const date = new Date(instant);
  const { timeOfDay, named, standIn } = formatsIn(timeZone);
  if (!standIn && timeOfDay.format(date) === formatsIn(undefined).timeOfDay.format(date)) return '';
  return named.formatToParts(date).find(({ type }) => type === 'timeZoneName').value;
}

/** The 80% range of arrival, which only the adaptive estimator gives. */
export function range({ arrival_earliest: earliest, arrival_latest: latest }, timeZone) {
  const { timeOfDay } = formatsIn(timeZone);
  return earliest && latest ? `${timeOfDay.format(new Date(earliest))}–${timeOfDay.format(new Date(latest))}` : '';
}
