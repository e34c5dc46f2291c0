// Takes the board off the page for somebody who is not signed in. Only a reload brings it back.

import { byId, el, show } from './dom.js';

const clearing = new AbortController();

/** Aborts when the board's elements go. Whatever draws or reads them stops then. */
export const cleared = clearing.signal;

/** Leaves the heading, the button to sign out, and a banner with these words. */
export function clearPage(title, detail) {
  if (!cleared.aborted) {
    clearing.abort();
    const header = document.querySelector('header');
    byId('label').remove();
    header.replaceChildren(header.querySelector('h1'), byId('sign-out'));
    document.body.replaceChildren(header, byId('banners'));
    document.title = 'NOT LIVE · Dispatch board';
  }
  show(
    byId('banners'),
    el(
      'p.banner',
      { 'data-code': 'session', 'data-level': 'critical' },
      el('strong', {}, title),
      el('span', {}, detail),
      el('button.sign-in', { type: 'button' }, 'Sign in again'),
    ),
  );
}
