// The stops of the selected delivery's courier, in the order in which they are made.

import { el } from './dom.js';
import { idText, sortedIds } from './ids.js';
import * as stops from './stops.js';
import { time } from './times.js';
import { duration } from './words.js';

export function route({ delivery, courier, route: all }, now) {
  if (!delivery.driver_id) return null;
  const ids = sortedIds(all.map((each) => each.delivery_id));
  const seen = courier && ` · seen ${duration(now - Date.parse(courier.position_at))} ago`;
  return el(
    'div.itinerary',
    {},
    el('h3', {}, 'Stops of ', el('b', {}, delivery.driver_id), seen),
    el(
      'ol.route',
      {},
      all.map((each) => stop(each, delivery.delivery_id, ids, now)),
    ),
  );
}

function stop({ delivery_id: id, delivery: row, time_zone: timeZone }, selectedId, others, now) {
  const look = stops.look(row);
  const attributes = { 'data-select': id, 'data-key': id, 'data-level': look, 'aria-current': id === selectedId };
  const arrival = stops.arrival(row);
  return el(
    'li',
    { 'data-status': row.stop_status },
    el('button.stop', { type: 'button', title: `${id}: ${stops.LOOKS[look]}`, ...attributes }, idText(id, others)),
    el('span.status', {}, stops.status(row)),
    el(
      'span.when',
      {},
      ...(arrival ? stops.timeInZone(arrival, now, timeZone) : ['No ETA']),
      row.departed_at && `, left ${time(row.departed_at, now, timeZone)}`,
    ),
    el('span.facts', {}, row.problem && el('mark', {}, stops.problem(row)), stops.tags(row, now, timeZone)),
  );
}
