// What the dispatcher has chosen to see. It lives in the URL, so a view can be bookmarked, shared and gone back to.

const FILTERS = ['q', 'zone', 'client', 'level', 'status', 'signal'];
const listeners = [];

const params = () => new URLSearchParams(location.search);

export const get = (name) => params().get(name) ?? '';

export const levels = () => get('level').split(',').filter(Boolean);

/** The filters as the API's query string. */
export function filterQuery() {
  return new URLSearchParams([...params()].filter(([name]) => FILTERS.includes(name))).toString();
}

/** An empty value removes its parameter. Typing and moving the selection do not fill the browser's history. */
export function set(changes) {
  const next = params();
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  const fleeting = Object.keys(changes).every((name) => name === 'q' || name === 'selected');
  const query = next.toString();
  history[fleeting ? 'replaceState' : 'pushState'](null, '', query ? `?${query}` : location.pathname);
  notify();
}

export const toggle = (name, value) => set({ [name]: get(name) === value ? '' : value });

export function toggleLevel(level) {
  const others = levels().filter((chosen) => chosen !== level);
  set({ level: (levels().includes(level) ? others : [...others, level]).join(',') });
}

export const select = (id) => set({ selected: id });

export const clearFilters = () => set(Object.fromEntries(FILTERS.map((name) => [name, ''])));

export const onChange = (listener) => listeners.push(listener);

function notify() {
  listeners.forEach((listener) => listener());
}

addEventListener('popstate', notify);
