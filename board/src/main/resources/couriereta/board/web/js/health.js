// The banners and the header's status. Whenever the figures cannot be trusted, the whole board shows it.

import { byId, el, show } from './dom.js';
import { clock, time } from './times.js';
import { duration } from './words.js';

/** Outages after which nothing on screen follows the couriers. The others leave most of the board right. */
const BLINDING = ['server', 'database', 'feed'];

export const isBlinding = (alerts) => alerts.some(({ code }) => BLINDING.includes(code));

export function drawHealth(board, failure, now) {
  const alerts = failure ? [alertFor(failure, board)] : (board?.alerts ?? []);
  const blind = isBlinding(alerts);
  show(
    byId('banners'),
    alerts.map((alert) => banner(alert, now)),
  );
  document.body.dataset.health = blind ? 'down' : alerts.length ? 'degraded' : board ? 'live' : 'connecting';
  show(byId('clock'), clock(now));
  if (board || failure) show(byId('freshness'), freshness(board, blind, alerts, now));

  const critical = board?.totals.levels.critical;
  document.title = `${blind ? 'NOT LIVE · ' : critical ? `${critical} critical · ` : ''}Dispatch board`;
}

function alertFor({ status, message }, board) {
  const frozen = { since: board?.read_at, since_label: 'Last read' };
  if (status === 400)
    return { code: 'server', title: 'This link has a filter that cannot be used.', detail: message, ...frozen };
  if (status === 500) return { code: 'server', title: 'The board’s server has failed.', detail: message, ...frozen };
  if (status === 502) return { code: 'server', title: 'Sign-in cannot be checked.', detail: message, ...frozen };
  if (status === 503) return { code: 'database', title: 'DynamoDB cannot be read.', detail: message, ...frozen };
  const detail = 'Nothing here is being updated. The page keeps trying.';
  return { code: 'server', title: 'The board’s server does not answer.', detail, ...frozen };
}

function banner({ code, title, detail, since, since_label: label }, now) {
  return el(
    'p.banner',
    { 'data-code': code, 'data-level': BLINDING.includes(code) ? 'critical' : 'medium' },
    el('strong', {}, title),
    el('span', {}, detail),
    // A screen reader announces the banner once, not at each tick of the age.
    since && el('b', { 'aria-live': 'off' }, `${label} ${duration(now - Date.parse(since))} ago (${time(since, now)})`),
  );
}

function freshness(board, blind, alerts, now) {
  if (blind) return el('strong', {}, 'Not live');
  const age = duration(now - Date.parse(board.read_at));
  return [el('strong', {}, alerts.length ? 'Degraded' : 'Live'), el('span', {}, `read ${age} ago`)];
}
