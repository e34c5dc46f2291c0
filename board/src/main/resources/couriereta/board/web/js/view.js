// What the dispatcher has chosen to see. It lives in the URL, so a view can be bookmarked, shared and gone back to.

const FILTERS = ['q', 'zone', 'client', 'level', 'status', 'signal'];
const listeners = [];

const params = () => new URLSearchParams(location.search);

export const get = (name) => params().get(name) ?? '';

export const levels = () => params().getAll('level').join().split(',').filter(Boolean);

/** The filters as the API's query string. */
export function filterQuery() {
  return new URLSearchParams([...params()].filter(([name]) => FILTERS.includes(name))).toString();
}

/** Each filter in the URL, as its name and one value. */
export const filters = () => [...new URLSearchParams(filterQuery())].filter(([, value]) => value);

export function remove(name, value) {
  const next = params();
  next.delete(name, value);
  go(next, false);
}

/** An empty value removes its parameter. Back undoes a filter and closes the panel; typing and moving leave no trail. */
export function set(changes) {
  const next = params();
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  const moves = next.has('selected') === params().has('selected');
  const fleeting = Object.keys(changes).every((name) => name === 'q' || (name === 'selected' && moves));
  go(next, fleeting);
}

function go(next, fleeting) {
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
