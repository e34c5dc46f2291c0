// The deliveries, worst first. Only the rows in view exist in the page, so 5,000 cost the same as 50.

import { byId, el, remPx, show } from './dom.js';
import * as stops from './stops.js';
import { range } from './times.js';
import * as view from './view.js';
import { counted, LEVELS, number, over, relative, SIGNALS, zoneAndClient } from './words.js';

const SPARE_ROWS = 6;
const WORSE_FOR_MS = 60_000;
const RANK = Object.keys(LEVELS);

const list = byId('list');
const rows = byId('rows');

let deliveries = [];
let drawn = []; // the indexes of the rows that are in the page
let positionTimes = new Map();
let timeZones = new Map();
let floorMinutes = {}; // by level: the minutes over at which it starts
let listedFilters; // those that `deliveries` answers
let awaitingFirstMatch = false;
let seen = new Map(); // delivery id → its last level, and when that last got worse

const rowPx = () => parseFloat(getComputedStyle(list).getPropertyValue('--row-rem')) * remPx();
const bodyPx = () => list.clientHeight - list.firstElementChild.offsetHeight;
const selectedIndex = () => deliveries.findIndex((delivery) => delivery.delivery_id === view.get('selected'));

export function setDeliveries(board, now, filtersChanged) {
  deliveries = board.deliveries;
  listedFilters = view.filterQuery();
  floorMinutes = { high: board.page.high_over_minutes, critical: board.page.critical_over_minutes };
  positionTimes = new Map(Object.entries(board.position_times));
  timeZones = new Map(Object.entries(board.time_zones));
  seen = new Map(deliveries.map((delivery) => [delivery.delivery_id, trend(delivery, now)]));

  const all = counted(board.active, 'delivery', 'deliveries');
  show(
    byId('count'),
    view.filterQuery() ? `${number(deliveries.length)} of ${all}` : all,
    el('small', {}, 'worst first'),
  );
  show(byId('empty'), board.active ? 'No delivery matches these filters.' : 'There are no active deliveries.');
  byId('empty').hidden = deliveries.length > 0;
  list.setAttribute('aria-rowcount', deliveries.length + 1);
  rows.style.height = `calc(${deliveries.length} * var(--row))`;
  if (filtersChanged) {
    list.scrollTop = 0;
    revealSelection();
  }
  if (awaitingFirstMatch) selectFirstMatch();
}

function trend({ delivery_id: id, risk_level: level }, now) {
  const before = seen.get(id);
  const change = before ? RANK.indexOf(before.level) - RANK.indexOf(level) : 0;
  return { level, worseAt: change > 0 ? now : change === 0 ? before?.worseAt : undefined };
}

function overNote({ minutes_over_sla: minutesOver, is_at_risk: atRisk, signal }) {
  if (minutesOver > 0) return over(minutesOver);
  if (!atRisk) return '';
  return signal === 'none' ? 'Due soon' : 'Tight';
}

/** The adaptive estimator is slow to lower a level. Unexplained, "Critical, +14 min" would look like a mistake. */
function trendNote({ delivery_id: id, risk_level: level, minutes_over_sla: minutesOver, arrived_at: arrived }, now) {
  if (arrived) return '';
  if (minutesOver < floorMinutes[level]) return '▼ easing';
  return now - seen.get(id).worseAt < WORSE_FOR_MS ? '▲ worse' : '';
}

export function draw(now) {
  drawn = indexesInView();
  show(
    rows,
    drawn.map((index) => row(index, now)),
  );
  place();
}

/** Builds only the rows that scrolling has brought into view. */
export function scroll(now) {
  const wanted = indexesInView();
  const missing = wanted.filter((index) => !drawn.includes(index));
  [...rows.children].filter((_, at) => !wanted.includes(drawn[at])).forEach((gone) => gone.remove());
  rows.prepend(...missing.filter((index) => index < drawn[0]).map((index) => row(index, now)));
  rows.append(...missing.filter((index) => !(index < drawn[0])).map((index) => row(index, now)));
  drawn = wanted;
  place();
}

function indexesInView() {
  const first = Math.max(0, Math.floor(list.scrollTop / rowPx()) - SPARE_ROWS);
  const end = Math.min(deliveries.length, first + rowsPerPage() + 2 * SPARE_ROWS);
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

function place() {
  rows.style.paddingTop = `calc(${drawn[0] ?? 0} * var(--row))`;
  list.setAttribute('aria-activedescendant', rows.querySelector('[aria-selected=true]')?.id ?? '');
}

function row(index, now) {
  const delivery = deliveries[index];
  const selected = delivery.delivery_id === view.get('selected');
  const { delivery_id: id, driver_id: courier, promised_eta: promise } = delivery;
  const timeZone = timeZones.get(id);
  const missed = delivery.arrived_at ? delivery.sla_status === 'late' : Date.parse(promise) < now;
  return el(
    'div.row',
    {
      id: `row-${index}`,
      role: 'row',
      'aria-rowindex': index + 2,
      'aria-selected': selected,
      'data-id': id,
      'data-level': stops.look(delivery),
      'data-status': delivery.stop_status,
    },
    cell('level', stops.badge(delivery), stops.chance(delivery) && `${stops.chance(delivery)} late`),
    cell('over', overNote(delivery), trendNote(delivery, now)),
    cell('delivery', id, [...stops.tags(delivery, now, timeZone), zoneAndClient(delivery)]),
    arrivalCell(delivery, now, timeZone),
    cell(
      missed ? 'promise.passed' : 'promise',
      stops.timeInZone(promise, now, timeZone),
      stops.promiseNote(delivery, now),
    ),
    cell('courier', courier ?? 'Unassigned', statusNote(delivery)),
    positionCell(delivery, now),
  );
}

function arrivalCell(delivery, now, timeZone) {
  const arrival = stops.arrival(delivery);
  const problem = delivery.problem && el('mark', {}, stops.problem(delivery));
  const note = delivery.arrived_at ? stops.departure(delivery, now, timeZone) : range(delivery, timeZone);
  return cell('eta', arrival ? stops.timeInZone(arrival, now, timeZone) : 'No ETA', problem || note);
}

function statusNote(delivery) {
  const ahead = delivery.stops_ahead && `${number(delivery.stops_ahead)} ahead`;
  return [stops.status(delivery), ahead].filter(Boolean).join(', ');
}

function positionCell(delivery, now) {
  // A later stop is rewritten only when its ETA moves, so the courier's state knows the position's age better.
  const positionAt = positionTimes.get(delivery.driver_id) ?? delivery.event_time;
  const age = positionAt ? relative(Math.min(new Date(positionAt), now), now) : '';
  if (delivery.signal === 'live') return cell('position', age, stops.standstill(delivery, now));
  // Without an ETA, the row's signal says nothing about the phone.
  if (delivery.signal === 'none' && (age || delivery.problem)) return cell('position', age);
  return cell('position.silent', el('mark', {}, SIGNALS[delivery.signal]), age);
}

function cell(classes, main, note = '') {
  const lines = [el('span', {}, main), note && el('small', {}, note)].filter(Boolean);
  const title = lines.map((line) => [...line.childNodes].map((part) => part.textContent.trim()).join(' ')).join('\n');
  return el(`span.${classes}`, { role: 'gridcell', title }, lines);
}

export function revealSelection() {
  const index = selectedIndex();
  if (index < 0) return;
  const top = index * rowPx();
  const nearest = Math.min(top, Math.max(list.scrollTop, top + rowPx() - bodyPx()));
  const isJump = Math.abs(nearest - list.scrollTop) > bodyPx();
  list.scrollTop = isJump ? top - bodyPx() / 2 : nearest;
}

/** Moves the selection by `steps` rows, as far as the list goes. With nothing selected, it starts above the first row in view. */
export function moveSelection(steps) {
  const from = selectedIndex() >= 0 ? selectedIndex() : Math.round(list.scrollTop / rowPx()) - 1;
  const next = deliveries[Math.max(0, Math.min(deliveries.length - 1, from + steps))];
  if (!next) return;
  view.select(next.delivery_id);
  revealSelection();
  list.focus({ preventScroll: true });
}

/** A barcode scanner presses Enter before the search has answered; this then waits for the answer. */
export function selectFirstMatch() {
  awaitingFirstMatch = listedFilters !== view.filterQuery();
  if (!awaitingFirstMatch) moveSelection(-Infinity);
}

export const rowsPerPage = () => Math.max(1, Math.floor(bodyPx() / rowPx()));

// On press, not on release: a refresh between the two could put another delivery under the pointer.
rows.addEventListener('mousedown', ({ target, button }) => {
  const id = target.closest('.row')?.dataset.id;
  if (id && button === 0) view.select(id);
});
