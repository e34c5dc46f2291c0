// The selected delivery: when it will arrive, why that is late, and who could get there sooner.

import { byId, el, show } from './dom.js';
import { route } from './route.js';
import * as stops from './stops.js';
import { range, time } from './times.js';
import * as view from './view.js';
import { counted, duration, over, zoneAndClient } from './words.js';

const panel = byId('detail');

export function drawDetail(detail, failure, now) {
  panel.hidden = !view.get('selected') || !(detail || failure);
  if (panel.hidden) return;
  if (!detail) {
    const message =
      failure.status === 404
        ? 'This delivery is not active: it was delivered or cancelled.'
        : 'This delivery cannot be loaded now.';
    show(panel, heading(el('h2', {}, view.get('selected'))), el('p.note', {}, message));
    return;
  }
  const { delivery, time_zone: timeZone } = detail;
  show(
    panel,
    heading(
      stops.badge(delivery),
      el('h2', { title: delivery.delivery_id }, delivery.delivery_id),
      delivery.stop_status && el('span.tag.status', {}, stops.status(delivery)),
      ...stops.tags(delivery, now, timeZone),
      el('span.note', {}, zoneAndClient(delivery)),
    ),
    el(
      'div.columns',
      {},
      el('div', {}, times(detail, now), causes(detail), route(detail, now)),
      alternatives(detail, now),
    ),
  );
}

function heading(...content) {
  return el(
    'header',
    {},
    content,
    el('button.close', { type: 'button', 'aria-label': 'Close', title: 'Close (Esc)' }, '✕'),
  );
}

function times({ delivery, time_zone: timeZone }, now) {
  const { promised_eta: promise, minutes_over_sla: minutesOver } = delivery;
  const figure = (name, value, note) =>
    el('div', {}, el('dt', {}, name), el('dd', {}, el('strong', {}, value), el('small', {}, note)));
  const arrival = stops.arrival(delivery);
  const at = arrival ? stops.timeInZone(arrival, now, timeZone) : 'No ETA';
  const likely = range(delivery, timeZone);
  const spareMs = Date.parse(promise) - Date.parse(arrival);
  return el(
    'dl.times',
    { 'data-level': stops.look(delivery) },
    delivery.arrived_at
      ? figure('Arrived', at, stops.departure(delivery, now, timeZone))
      : figure('ETA', at, likely && `80%: ${likely}`),
    figure('Promise', stops.timeInZone(promise, now, timeZone), stops.promiseNote(delivery, now)),
    minutesOver > 0 ? figure('Over', over(minutesOver)) : figure('To spare', arrival ? duration(spareMs) : '–'),
    stops.chance(delivery) && figure('Chance of being late', stops.chance(delivery)),
  );
}

function causes({ delivery, finished, causes: all }) {
  if (finished) return el('p.note', {}, 'Delivered or cancelled: it will leave the list within a minute.');
  if (!all.length) {
    if (delivery.is_at_risk) return null;
    return el('p.note', {}, delivery.arrived_at ? 'Arrived in time.' : 'On course to keep its promise.');
  }
  const atRisk = delivery.is_at_risk ? 'Why it is at risk' : 'Worth knowing';
  return [
    el('h3', {}, delivery.arrived_at ? 'What happened' : atRisk),
    el(
      'ul.causes',
      {},
      all.map(({ code, title, detail }) => el('li', { 'data-code': code }, el('b', {}, title), ' ', detail)),
    ),
  ];
}

function alternatives({ delivery, destination, time_zone: timeZone, alternatives: couriers }, now) {
  if (!destination || delivery.arrived_at) return null;
  return el(
    'div',
    {},
    el('h3', {}, 'Who could get there soonest'),
    couriers.length
      ? [
          el(
            'ol.alternatives',
            {},
            couriers.map((courier, index) => alternative(courier, index, delivery, now, timeZone)),
          ),
          el('p.note', {}, 'Going straight there, before their own stops.'),
        ]
      : el('p.note', {}, 'No other courier has a live signal.'),
  );
}

function alternative(courier, index, delivery, now, timeZone) {
  const { driver_id: id, arrival, load, load_at_risk: atRisk } = courier;
  const lateMs = Date.parse(arrival) - Date.parse(delivery.promised_eta);
  const gainMs = Date.parse(delivery.estimated_arrival) - Date.parse(arrival);
  const inTime = courier.risk_level === 'ok' ? 'In time' : 'Tight';
  const verdict = lateMs > 0 ? `${duration(Math.ceil(lateMs / 60_000) * 60_000)} late` : inTime;
  const gain = gainMs >= 60_000 ? `${duration(gainMs)} sooner` : delivery.estimated_arrival && 'no sooner';
  const work = load ? counted(load, 'stop') + (atRisk ? `, ${atRisk} at risk` : '') : 'Free';
  return el(
    'li',
    { 'data-level': courier.risk_level },
    el('span.pin.alternative', {}, 'ABC'[index]),
    el(
      'span',
      {},
      el('b', { title: id }, id, el('span.note', {}, ` · ${courier.distance_km.toFixed(1)} km`)),
      el(load ? 'small.load' : 'small.load.free', {}, work),
    ),
    el(
      'span',
      {},
      el('b', {}, time(arrival, now, timeZone), ' ', el('span.verdict', {}, verdict)),
      el('small', {}, gain),
    ),
  );
}

panel.addEventListener('click', ({ target }) => {
  if (target.matches('.close')) view.select('');
  else if (target.dataset.select) view.select(target.dataset.select);
});
