// What could be done about the selected delivery, and the instruction to pass on.

import { byId, el } from './dom.js';
import { time } from './times.js';
import { between } from './words.js';

const COPIED_FOR_MS = 3000;

let copied = {}; // the last press of a button: its key, its time and what came of it

/** `old` advice may no longer hold, so it cannot be copied. */
export function rescues(detail, now, old) {
  if (!detail.rescues) return null;
  const items = detail.rescues.map((rescue, index) => item(rescue, index, detail, now, old));
  return el(
    'div.advice',
    {},
    el('h3', {}, 'What would help'),
    items.length
      ? el('ol.rescues', {}, items)
      : el('p.note', {}, 'Nothing helps: no other order or nearby courier gains time without making more stops late.'),
  );
}

function item(rescue, index, { delivery, time_zone: timeZone }, now, old) {
  const { arrival, in_time: inTime, minutes_gained: gained, turn_late: turnLate, saved } = rescue;
  const at = (instant) => time(instant, now, timeZone);
  const text = instruction(rescue, delivery, at);
  const key = `${delivery.delivery_id} ${rescue.driver_id}`;
  const result = copied.key === key && Date.now() - copied.at < COPIED_FOR_MS && copied.result;
  return el(
    'li',
    { 'data-level': inTime ? 'ok' : 'high', 'data-kind': rescue.kind },
    el('span.pin.alternative', {}, 'ABC'[index]),
    el(
      'b',
      {},
      `${at(arrival)} `,
      el('span.verdict', {}, inTime ? 'In time' : `${between(delivery.promised_eta, arrival)} late`),
      gained && el('span.note', {}, ` · ${gained} min sooner`),
    ),
    el(
      'button.copy',
      { type: 'button', 'data-key': key, 'data-text': text, disabled: old ? '' : null },
      result || 'Copy',
    ),
    el('p.instruction', {}, text),
    turnLate.length
      ? el('small.cost', { 'data-level': 'critical' }, `Turns late: ${turnLate.join(', ')}`)
      : el('small.cost', {}, 'No other stop turns late.', saved.length > 0 && ` Also saves ${saved.join(', ')}.`),
  );
}

function instruction({ kind, driver_id: helper, moved, meeting, route }, { driver_id: holder }, at) {
  const order = route.slice(0, route.indexOf(moved.at(-1)) + 1).join(', then ');
  if (kind === 'reorder') return `${helper}: make ${order}${route.at(-1) === moved.at(-1) ? '' : ', then the rest'}.`;
  const reassign = `Reassign ${moved.join(' and ')} ${holder ? `from ${holder} ` : ''}to ${helper}.`;
  if (kind === 'pickup') return `${reassign} ${helper} makes ${order}.`;
  if (kind === 'assign') return `${reassign} ${helper} makes ${order}. Fetching the parcel is not counted.`;
  const where = meeting.holder_after ? `at the door of ${meeting.holder_after}` : `where ${holder} now is and waits`;
  const spot = meeting.position.map((degrees) => degrees.toFixed(5)).join(', ');
  const after = route.slice(route.indexOf(meeting.helper_after) + 1, route.indexOf(moved.at(-1)) + 1).join(', then ');
  const first = meeting.helper_after ? `After ${meeting.helper_after}, ` : '';
  return `${reassign} ${first}${helper} takes the parcel at ${at(meeting.at)} ${where} (${spot}), and makes ${after}.`;
}

byId('detail').addEventListener('click', async ({ target }) => {
  if (!target.matches('.copy')) return;
  const { key, text } = target.dataset;
  const result = await navigator.clipboard.writeText(text).then(
    () => 'Copied',
    () => 'Not allowed',
  );
  copied = { key, at: Date.now(), result };
  target.textContent = result;
});
