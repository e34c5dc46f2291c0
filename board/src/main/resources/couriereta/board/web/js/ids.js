// Long ids, cut where they are alike, so that what tells them apart stays in sight.

import { el } from './dom.js';

const SHORT = 12;

/** Characters shown before the first one that differs. */
const LEAD = 4;

export const sortedIds = (ids) => [...new Set(ids)].filter(Boolean).sort();

/** `others` is from `sortedIds`. The ids that share most with this one are its neighbours there. */
export function idText(id, others) {
  if (id.length <= SHORT) return id;
  const at = others.indexOf(id);
  const shared = Math.max(...[others[at - 1], others[at + 1]].map((other) => sharedLength(id, other ?? '')));
  const cut = shared - LEAD;
  return cut < LEAD ? id : el('span.id', {}, el('span', {}, id.slice(0, cut)), el('span', {}, id.slice(cut)));
}

function sharedLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
