// Says which zones the list holds when not all of them fit, and offers the others.

import { byId, el, show } from './dom.js';
import * as view from './view.js';
import { counted, number } from './words.js';

const NAMED = 6;

export function drawUnlisted({ zones, unlisted_zones: unlistedNames, page }) {
  const chosen = view.filters().flatMap(([name, value]) => (name === 'zone' ? [value] : []));
  const wanted = zones.filter(({ name }) => !chosen.length || chosen.includes(name));
  const isUnlisted = new Set(unlistedNames);
  const listed = wanted.filter(({ name }) => !isUnlisted.has(name));
  const unlisted = wanted.filter(({ name }) => isUnlisted.has(name));
  // A zone that is asked for alone is left out for one reason only.
  const isTooLarge = ({ deliveries }) => chosen.length === 1 || deliveries > page.most_listed;
  const tooLarge = unlisted.filter(isTooLarge);
  const offered = unlisted.filter((zone) => !isTooLarge(zone));

  byId('unlisted').hidden = !unlisted.length;
  show(
    byId('unlisted'),
    el(
      'strong',
      { title: listed.map(({ name }) => name).join(', ') },
      `Listing ${number(listed.length)} of ${counted(wanted.length, 'zone', 'zones')}`,
      listed.length ? `: ${names(listed)}. ` : '. ',
    ),
    el('span', {}, 'The totals count them all, and a search finds a whole id in any. '),
    tooLarge.length > 0 &&
      el('span', {}, `Too large to list, with over ${number(page.most_listed)} deliveries: ${names(tooLarge)}. `),
    offered.length > 0 && el('span', {}, 'Open another: '),
    offered
      .slice(0, NAMED)
      .map(({ name }) => el('button', { type: 'button', 'data-filter': 'zone', 'data-value': name, 'data-key': name }, name)),
    offered.length > NAMED && el('span', {}, `or ${number(offered.length - NAMED)} more in the zone menu.`),
  );
}

function names(zones) {
  const first = zones.slice(0, NAMED).map(({ name }) => name);
  return first.join(', ') + (zones.length > NAMED ? ` and ${number(zones.length - NAMED)} more` : '');
}
